# The system is not built in, or its file can't be read. A path is relative to the file that holds
# it.
# expect: 4:9 did you mean 'flow'?
system: flwo
nodes: {}
