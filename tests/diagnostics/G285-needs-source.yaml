# Coverage is counted by places in a graph's source, and this scenario names a `.gsgb` file. Give it
# the graph instead.
# tested by: Coverage.NeedsSource
