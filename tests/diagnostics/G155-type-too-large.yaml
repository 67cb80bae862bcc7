# Every list has room for its whole capacity, so the sizes of nested lists multiply. Lower one.
# expect: 5:3 bytes
system: flow
variables:
  world: {type: list<list<list<list<list<list<list<list<int>>>>>>>>}
