doc: Ranges count code points, and follow the holes and the language.
graph: markup.yaml
steps:
  - expect:
      calls:
        inputs:
          Text: Oh, hello Зоя! [sic]
          Attributes: [wave size=2, b, pause=2]
          Ranges: [4, 13, 10, 14, 14, 14]
  - reload: {graph: markup.yaml, strings: markup.fr.json}
  - resume
  - expect: {options: [Mais oui.], calls: [ask]}
  - choose: 1
  - stop
  - start
  - expect: {calls: {inputs: {Text: "Зоя, bonjour !", Attributes: [b], Ranges: [0, 3]}}}
