# The language changes during a line, and back during a choice.
graph: tavern.yaml
steps:
  - start: window
  - expect: {calls: [{inputs: {Text: He watches the fog as if it owed him money.}}]}
  - reload: {graph: tavern.yaml, strings: fr.json}
  - resume
  - expect:
      calls: [{inputs: {Text: Brann. Passeur depuis quarante ans. Bibelot depuis neuf jours.}}]
  - resume
  - expect:
      options: ["Me ferez-vous traverser ?", Parlez-moi du fleuve., "Quoi de neuf ?", À plus tard.]
  - reload: tavern.yaml
  - expect: {options: ["Will you row me over?", Tell me about the river., "Any news?", Later.]}
