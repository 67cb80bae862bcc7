graph: pack.yaml
steps:
  # It has the stem of a created graph, so it replaces only that.
  - reload: patched/wolf.yaml
  - broadcast: {event: hit, values: {amount: 5}}
  - {at: wolf#1, expect: {variables: {hp: 7}}}
  - reload: {graph: brittle.yaml, replaces: wolf}
  - send: grow
  - broadcast: {event: hit, values: {amount: 2}}
  - {at: wolf#1, expect: {variables: {hp: 3}}}
  - {at: wolf#3, expect: {variables: {hp: 5}}}
