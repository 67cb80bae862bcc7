system: state_machine
variables: {shielded: true, count: 0}
events: {hit: {}, both: {}}
states:
  Alive:
    transitions:
      - {event: hit, to: Dead}
      - {when: count < 3, consume: true, immediate: true, do: count += 1}
    layers:
      Left:
        transitions:
          - {event: hit, when: shielded, consume: true, do: {type: Log, Message: left}}
          - {event: both, consume: true, do: {type: Log, Message: left}}
      Right:
        transitions:
          - {event: hit, consume: true, do: {type: Log, Message: right}}
          - {event: both, to: Dead, do: {type: Log, Message: right}}
  Dead:
    transitions: [{event: hit, to: Alive}]
