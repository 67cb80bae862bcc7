# Only a formula, pure or query node with one output can be called in an expression. Write any
# other as a node.
# expect: 10:40 with 'type: Shoot'
system:
  extends: flow
  nodes:
    Shoot: {kind: action, outputs: {Result: bool}}
variables: {hit: false}
nodes:
  begin: {type: OnStart, Output: hit = Shoot()}
