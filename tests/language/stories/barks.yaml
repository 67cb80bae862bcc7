system: flow
variables: {hurt: false, cold: false, fresh: true, rank: 0}
events: {bark: {}, boast: {}}
nodes:
  bark:
    type: OnEvent
    Output:
      type: Salient
      LeastSeen: fresh
      Cases:
        - {Output: {log: Hm.}}
        - {when: hurt, Output: {log: Ow.}}
        - {when: hurt and cold, Output: {log: Ow and brr.}}
  boast:
    type: OnEvent
    Output:
      type: Salient
      AtRandom: true
      Cases:
        - {once: true, Score: -5, Output: {log: Low.}}
        - {once: true, Score: rank, Output: {log: High.}}
      Default: {log: Nothing.}
