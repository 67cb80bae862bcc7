system: brain.system.yaml
variables: {foods: {type: list<float>}, tired: 0.5, patient: false}
nodes:
  begin:
    type: OnStart
    Output:
      type: Selector
      Repeat: true
      Interrupt: not patient
      Cases:
        - {Score: 0.1, Output: {type: Move, id: wander, To: a}}
        - {Score: tired, Output: {type: Move, id: sleep, To: b}}
        - {when: length(foods) > 0, Score: "foods[0]", Output: {type: Move, id: eat, To: c}}
