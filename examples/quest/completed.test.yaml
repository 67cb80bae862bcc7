graph: quest.yaml
steps:
  - send: accept
  - expect:
      log: [Bring 5 herbs and slay 2 wolves before nightfall.]
      waiting: [pick, hunt, nightfall]
  - send: wolf_slain
  - send: {event: picked, values: {count: 3}}
  - advance: 300
  - send: wolf_slain
  - expect: {log: [The road is safe.], waiting: [pick, nightfall]}
  - send: {event: picked, values: {count: 2}}
  - expect:
      log: [That is enough herbs.]
      events: [{name: completed, values: {reward: 50}}]
      variables: {gold: 50}
      waiting: []
  - advance: 600
  - expect: {log: [], events: []}
