system: dialogue
markup: true
variables: {name: Зоя}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Text, id: hello, Text: "Oh, [wave size=2]hello [b]{name}[/wave]![/][pause={1 + 1}/] [[sic]"}
      - {type: Selection, id: ask, Options: [{id: agree, Text: "[i]Yes[/i]."}]}
