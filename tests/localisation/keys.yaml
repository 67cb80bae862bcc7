system: dialogue
data: {performers: {me: {name: "{player}"}}}
variables: {player: Sam}
graphs:
  inn:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Text, Text: No id.}
          - {type: Text, id: hello, Speaker: me, Text: Welcome in., Tags: [warm, "cam:2"]}
          - {type: Jump, Graph: jail}
  jail:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Text, id: hello, Text: Get in.}
          - {type: Text, Key: inn.hello.Text, Text: Welcome in.}
          - {type: Selection, id: ask, Prompt: Well., Options: [{id: nod, Text: Aye., Tags: [meek]}]}
