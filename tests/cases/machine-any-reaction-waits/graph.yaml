# Leaving a layer cancels what its `any` reactions spawned, as it does for its other reactions.
system: state_machine
events: {hit: {}, leave: {}}
states:
  Fight:
    transitions: [{to: Rest, event: leave}]
    layers:
      Body:
        any:
          - event: hit
            do: {type: Spawn, Retrigger: restart, Body: [{type: Wait, Duration: 0.25}, {type: Log, Message: Cancelled}]}
        states: {Up: {}}
  Rest: {}
