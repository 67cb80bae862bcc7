# The steps after a named node don't wait for it. Write its pin, `fuse.Start`, to say that this is
# meant, or write the node inline to wait for it.
# expect: 6:35 write 'fuse.Start'
system: flow
nodes:
  begin: {type: OnStart, Output: [fuse, {type: Log, Message: Boom}]}
  fuse: {type: Wait, Duration: 1}
