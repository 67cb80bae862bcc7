# What waits, what lasts from one visit to the next, and the random greetings.
graph: tavern.yaml
seed: 0
stubs: {Text: {trigger: Done}}
steps:
  # The talk waits for a performance, unless that is inside Spawn.
  - start: taproom
  - expect: {calls: [Text, Performance]}
  - resume
  - choose: hearth
  - expect: {calls: [Text, Text, Selection, Performance, Text, Text, Selection]}
  - choose: back
  - expect: {calls: [{type: Performance, phase: cancel}, Selection]}
  - choose: leave
  - expect: {status: finished, calls: [Text, End]}

  - start: taproom
  - expect: {calls: [Selection]}
  - choose: bar
  - choose: back
  - expect: {options: [bar, window, hearth, leave]}
  - choose: bar
  - expect:
      calls: [{inputs: {Text: Lean on that bar any longer and I'll charge it rent.}}, Selection]
  - start: bar
  - expect:
      calls: [{phase: cancel}, {inputs: {Text: "What'll it be, Wren?"}}, Selection]
