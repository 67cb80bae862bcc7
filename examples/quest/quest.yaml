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
      - {log: Bring 5 herbs and slay 2 wolves before nightfall.}
      - type: Race
        Cases:
          - Output:
              - type: Together
                Cases:
                  - Output:
                      - while: herbs < 5
                        do: [{type: WaitEvent, id: pick, Event: picked}, herbs += pick.count]
                      - {log: That is enough herbs.}
                  - Output:
                      - while: wolves < 2
                        do: [{type: WaitEvent, id: hunt, Event: wolf_slain}, wolves += 1]
                      - {log: The road is safe.}
              - gold += 50
              - {type: SendEvent, Event: completed, reward: 50}
          - Output:
              - {wait: 600, id: nightfall}
              - {log: "Night falls, with {herbs} herbs and {wolves} wolves."}
              - {type: SendEvent, Event: failed}
