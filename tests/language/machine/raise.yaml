system: state_machine
limits: {events: 4}
events: {go: {}, note: {n: int}}
states:
  Only:
    transitions:
      - event: go
        do:
          - {type: SendEvent, Event: note, n: 4}
          - {type: RaiseEvent, Event: note, n: 1}
          - {type: SendEvent, Event: note, n: 5}
          - {type: RaiseEvent, Event: note, n: 2}
      - {event: note, do: {type: Log, Message: "{event.n}"}}
      - {event: note, when: event.n == 1, do: {type: RaiseEvent, Event: note, n: 3}}
