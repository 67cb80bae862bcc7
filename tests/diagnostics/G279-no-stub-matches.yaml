# A host node was called with inputs that no `when` of its stub matches. Add an answer for them, or end the list with one that has no `when`.
# expect: 5:3 was called with {Who: 2}
graph: support/duel.yaml
stubs:
  Hp: [{when: {Who: 1}, Result: 10}]
