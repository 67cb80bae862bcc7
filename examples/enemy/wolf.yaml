# A wolf flees when it is hurt, attacks what it sees, and otherwise does what it most wants to.
system: beasts.system.yaml
uses: {Attack: attack.yaml}
constants: {flee_below: 10, laziness: 0.5, den: [0, 0, 0], carcass: [20, 0, 5]}
nodes:
  begin:
    type: OnStart
    Output:
      type: Selector
      Repeat: true
      Cases:
        - when: hp < flee_below
          Output: [{type: MoveTo, Target: den}, {type: Play, Clip: cower}]
        - {when: sees_prey, Output: {type: Attack}}
        - {when: sees_prey, Output: {type: Play, Clip: growl}}
        - Output:
            type: Selector
            Cases:
              - Score: hunger
                Output: [{type: MoveTo, Target: carcass}, {type: Play, Clip: eat}, hunger = 0]
              - {Score: laziness, Output: {type: Play, Clip: sleep}}
