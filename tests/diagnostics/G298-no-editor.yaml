# The editor can't start. Either this `gsgc` was built without npm, which makes the page of
# `gsgc edit` and `gsgc view`, or it may not listen on loopback.
# tested by: Edit.SaysWhatIsMissingWithoutThePage
