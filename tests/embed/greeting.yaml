system: dialogue
graphs:
  hello: {nodes: {begin: {type: OnStart, Output: {type: Text, Text: Hello}}}}
  goodbye: {nodes: {begin: {type: OnStart, Output: {type: Text, Text: Goodbye}}}}
