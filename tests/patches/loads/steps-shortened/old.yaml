system: flow
variables: {xs: {type: list<int>, default: [5, 6]}}
nodes:
  begin:
    type: OnStart
    Output:
      type: ForEach
      id: each
      List: xs
      Body:
        type: For
        id: pass
        To: 2
        Body:
          type: If
          Condition: each.Item > 0
          IfTrue:
            - {type: Log, Message: hi, once: true}
            - {type: Wait, Duration: 1}
            - {type: Log, Message: "{each.Item} {pass}"}
