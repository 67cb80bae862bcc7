system: dialogue
nodes:
  begin: {type: OnStart, Output: ask}
  ask:
    type: Selection
    Options: [{Text: "Why?", once: true, Output: ask}]
    Empty: [{log: No more questions.}, plain]
  plain:
    type: Selection
    Options: [{Text: Never., when: "false"}]
