# A mapping, list or single value is needed here, and something else is written.
# expect: 4:9 must be a mapping
system: flow
events: [opened, closed]
nodes: {}
