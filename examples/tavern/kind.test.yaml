# Pays for the secret, promises to help, and crosses safely.
graph: tavern.yaml
stubs: {Text: {trigger: Done}, Performance: {trigger: Done}}
steps:
  - start: taproom
  - choose: window
  - expect: {options: [ferry, river, news, back]}
  - choose: river
  - choose: ferry
  - expect: {options: [ferry, news, back], variables: {bell_missing: true}}
  - choose: ferry
  - expect: {calls: [{inputs: {Speaker: brann, Text: "No bell, no boat."}}, Selection]}
  - choose: back

  - choose: hearth
  - choose: stranded
  - choose: song
  - choose: thief
  - expect: {options: [pay, decline]}
  - choose: pay
  - expect: {options: [song, news, back], variables: {coins: 3, knows_thief: true}}
  - choose: back

  - choose: bar
  - choose: ale
  - choose: crossing
  - expect: {options: [news, accuse, back], variables: {coins: 1}}
  - choose: accuse
  - choose: promise
  - choose: window
  - expect: {options: [news, bell, back]}
  - choose: bell
  - expect:
      status: finished
      calls:
        - {inputs: {Performer: brann, Action: ring}}
        - {inputs: {Name: take_item}}
        - Text
        - Text
        - {inputs: {Text: I suppose you'll want the bow. For the view.}}
        - Text
        - Text
        - {inputs: {Name: finish_quest}}
        - End
