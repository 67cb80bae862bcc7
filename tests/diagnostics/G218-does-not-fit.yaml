# A field of a struct has the capacity that it is declared with. Declare a larger one.
# expect: 7:45 capacity
system: flow
types: {Tag: {struct: {name: {type: string, capacity: 4}}}}
variables: {tag: {type: Tag}}
nodes:
  begin: {type: OnStart, Output: "tag = Tag('Wolfgang')"}
