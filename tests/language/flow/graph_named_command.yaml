# `dialogue` has a Command too, which gives way.
system: dialogue
variables: {order: ""}
graphs:
  main: {nodes: {begin: {type: OnStart, Output: {type: Command, Text: March}}}}
  Command:
    inputs: {Text: {type: string}}
    nodes: {begin: {type: OnStart, Output: order = Text}}
