# Another tool's element or attribute, or a cancel that no send matches, has no effect in the
# graph. Remove it if the chart doesn't need it.
# tested by: Scxml.WarnsOfWhatItIgnores
