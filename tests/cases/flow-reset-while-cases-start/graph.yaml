# A Together that is still starting its cases is running, so a Reset around it cancels only the cases that wait.
system: flow
nodes:
  begin: {type: OnStart, Output: alarm}
  alarm:
    type: Once
    Output:
      - type: Together
        Cases:
          - Output: [{type: Wait, Duration: 0.25}, {type: Log, Message: Cancelled}]
          - Output: alarm.Reset
          - Output: {type: Log, Message: Third case}
      - {type: Log, Message: Afterwards}
