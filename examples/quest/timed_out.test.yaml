graph: quest.yaml
steps:
  - send: accept
  - send: {event: picked, values: {count: 5}}
  - advance: 599
  - expect: {waiting: [hunt, nightfall], events: []}
  - advance: 1
  - expect: {log: ["Night falls, with 5 herbs and 0 wolves."], events: [failed], waiting: []}
  - send: wolf_slain
  - expect: {variables: {wolves: 0, gold: 0}}
