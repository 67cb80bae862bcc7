# A node can only give a new instance a struct or a key that its own system knows too. Declare the
# type in one file, and `include` that in both systems.
# expect: 7:47 which the system 'flow' doesn't have
system: flow
creates: {Wolf: support/pack_wolf.yaml}
nodes:
  begin: {type: OnStart, Output: {type: Wolf, den: {depth: 2}}}
