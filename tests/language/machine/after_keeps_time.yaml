# Each layer repeats every 0.11 s in another way, and none may depend on the frame rate.
system: state_machine
variables: {plain: 0, guarded: 0, nested: 0, chosen: 0, mixed: 0, anywhere: 0, left: 0, right: 0,
            armed: true}
layers:
  Plain:
    states:
      Fire: {transitions: [{after: 0.11, to: Fire, do: plain += 1}]}
  Guarded:
    states:
      Fire: {transitions: [{after: 0.11, when: armed, to: Fire, do: guarded += 1}]}
  Nested:
    states:
      Cycle:
        transitions: [{done: true, to: Cycle, do: nested += 1}]
        states:
          Aim: {transitions: [{after: 0.05, to: Fire}]}
          Fire: {transitions: [{after: 0.06, to: Over}]}
          Over: {final: true}
  Chosen:
    states:
      Fire: {transitions: [{after: 0.11, to: Choose}]}
      Choose: {transitions: [{immediate: true, when: armed, to: Fire, do: chosen += 1}]}
  Mixed:
    states:
      Aim: {transitions: [{after: 0.05, to: Fire}]}
      Fire:
        enter: {type: Wait, Duration: 0.06}
        transitions: [{done: true, to: Aim, do: mixed += 1}]
  Anywhere:
    any: [{after: 0.11, to: Fire, reenter: true, do: anywhere += 1}]
    states: {Fire: {}}
  Regions:
    states:
      Both:
        layers:
          Left:
            states:
              Fire: {transitions: [{after: 0.11, to: Fire, do: left += 1}]}
          # This one often fires in the same tick as the other, at a different moment.
          Right:
            states:
              Fire: {transitions: [{after: 0.1, to: Fire, do: right += 1}]}
