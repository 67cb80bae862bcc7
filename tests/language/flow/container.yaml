# Jump cancels what waits and fires no OnStop, a sibling is a node type, and variables are shared.
system: flow
variables: {coins: 0}
events: {leave: {}}
graphs:
  town:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: beg, Amount: 2}
          - {type: Wait, Duration: 5}
          - {type: Log, Message: Never printed}
      left: {type: OnEvent, Event: leave, Output: {type: Jump, Graph: road}}
      end: {type: OnStop, Output: {type: Log, Message: Town ends}}
  road:
    nodes:
      begin: {type: OnStart, Output: [{type: Wait, Duration: 10}, {type: Stop}]}
      end: {type: OnStop, Output: {type: Log, Message: "Road ends with {coins}"}}
  beg:
    inputs: {Amount: 1}
    nodes:
      begin: {type: OnStart, Output: [{type: Wait, Duration: 1}, coins += Amount, {type: Return}]}
