# The line has changed since it was translated. Run `gsgc strings -o` to mark it for review, and have
# the translator revise it and set its `state` to `translated`. `--partial` builds meanwhile.
# tested by: Xliff.ARewordedLineIsStaleUntilItIsReviewed
