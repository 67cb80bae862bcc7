# A graph that shares values through anchors, aliases and merged keys.
system: flow
variables:
  hp: &full 10
  mana: *full
nodes:
  first: &pause {type: Wait, Duration: 1}
  second: *pause
  third: {<<: *pause, Duration: 2, Done: &word fourth}
  fourth: &report
    type: Log
    Message: Here.  # beside the message
  fifth:
    <<: [*report, {once: true}]
    when: hp > 0
  begin:
    type: OnStart
    Output: &steps
      - hp -= 1
      - first.Start
      - *word
  end: {type: OnStop, Output: *steps}
