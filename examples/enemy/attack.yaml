# A subtree: close in, and bite. It fails if there is no way to the prey, or if the prey dodges.
system: beasts.system.yaml
nodes:
  begin:
    type: OnStart
    Output:
      - {type: MoveTo, Target: prey, when: "distance(at, prey) > reach"}
      - {type: Play, Clip: lunge}
      - {type: Fail, when: "distance(at, prey) > reach"}
      - {type: SendEvent, Event: bitten, damage: bite}
