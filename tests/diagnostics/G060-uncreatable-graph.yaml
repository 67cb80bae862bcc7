# A file under `creates` must be a graph that can be read. Its path is relative to the file that names
# it.
# expect: 5:17 can't read 'wolf.yaml'
system: flow
creates: {Wolf: wolf.yaml}
