# Pays in gossip, and threatens. From the same save, gives up instead.
graph: tavern.yaml
variables: {coins: 0}
stubs: {Text: {trigger: Done}, Performance: {trigger: Done}}
steps:
  # The shared conversation returns to whoever used it.
  - start: window
  - choose: ferry
  - choose: news
  - expect: {options: [ferry, river, news, back]}
  - start: bar
  - choose: news
  - expect: {options: [crossing, news, back], variables: {rumours_heard: 2}}
  - choose: back

  - choose: hearth
  - choose: thief
  - expect: {options: [decline]}
  - choose: decline
  - choose: news
  - choose: news
  - choose: thief
  - choose: trade
  - choose: back
  - expect: {variables: {knows_thief: true}}

  - choose: bar
  - expect: {calls: [{inputs: {Portrait: mara_wary}}, Selection]}
  - choose: accuse
  - save: bargaining
  - choose: threaten
  - choose: window
  - choose: bell
  - expect: {status: finished, variables: {promised: false}}

  - load: bargaining
  - choose: stay
  - expect: {status: finished, calls: [Text, Text, {inputs: {Name: fail_quest}}, End]}
