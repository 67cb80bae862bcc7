graph: effects.yaml
steps:
  - send: {event: poison, values: {damage: 10}}
  - advance: 1
  - send: {event: poison, values: {damage: 1}}
  - send: {event: poison, values: {damage: 2}}
  - advance: 1
  - expect: {variables: {hp: 77}}
  # A fourth dose replaces the first.
  - send: {event: poison, values: {damage: 4}}
  - advance: 1
  - expect: {variables: {hp: 70}}
  - send: cure
  - advance: 10
  - expect: {variables: {hp: 70}, waiting: []}
