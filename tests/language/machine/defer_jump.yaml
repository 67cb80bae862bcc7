# What is kept is offered to the graph that a Jump starts, even by one of the kept events.
system: state_machine
variables: {hurry: false}
events: {job: {n: int}, ready: {}}
graphs:
  loading:
    states:
      Waiting:
        defer: "*"
        transitions:
          - {to: Ready, event: ready}
          - {to: Ready, when: hurry, immediate: true, do: {type: Jump, Graph: playing}}
      Ready: {transitions: [{event: job, do: {type: Jump, Graph: playing}}]}
  playing:
    states:
      Working: {transitions: [{event: job, do: {type: Log, Message: "job {event.n}"}}]}
