# Coverage and translations work on a graph's source, and this is a `.gsgb` file. Give the graph
# instead.
# tested by: Coverage.NeedsSource
