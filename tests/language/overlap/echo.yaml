system: flow
inputs: {Word: a}
variables: {said: ""}
functions: {loud: {result: said + '!'}}
nodes:
  begin:
    type: OnStart
    Output: [said += Word, {type: Wait, Duration: 1}, {type: Log, Message: "{loud()}"}]
