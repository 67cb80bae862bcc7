# A quest with two objectives, in either order, that must both be done before nightfall.
system: flow
variables: {herbs: 0, wolves: 0, gold: 0}
events:
  accept: {}
  picked: {count: int}
  wolf_slain: {}
  completed: {reward: int}
  failed: {}
nodes:
  accepted:
    type: OnEvent
    Event: accept
    Retrigger: ignore
    Output:
      - herbs = 0
      - wolves = 0
      - {type: Log, Message: Bring 5 herbs and slay 2 wolves before nightfall.}
      - type: Race
        Cases:
          - Output:
              - type: Together
                Cases:
                  - Output:
                      - type: While
                        Condition: herbs < 5
                        Body: [{type: WaitEvent, id: pick, Event: picked}, herbs += pick.count]
                      - {type: Log, Message: That is enough herbs.}
                  - Output:
                      - type: While
                        Condition: wolves < 2
                        Body: [{type: WaitEvent, id: hunt, Event: wolf_slain}, wolves += 1]
                      - {type: Log, Message: The road is safe.}
              - gold += 50
              - {type: SendEvent, Event: completed, reward: 50}
          - Output:
              - {type: Wait, id: nightfall, Duration: 600}
              - {type: Log, Message: "Night falls, with {herbs} herbs and {wolves} wolves."}
              - {type: SendEvent, Event: failed}
