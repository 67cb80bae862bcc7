system: flow
variables: {xs: {type: list<int>, default: [5, 6]}}
nodes:
  begin:
    type: OnStart
    Output:
      for: x in xs
      do:
        for: i in 0..2
        do:
          if: x > 0
          then: [{log: hi, once: true}, {wait: 1}, {log: "{x} {i}"}]
