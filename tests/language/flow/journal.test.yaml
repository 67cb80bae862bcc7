# `goal` gets the room of `Line`, so the Russian fits, and is kept through a change of language.
graph: journal.yaml
strings: journal.ru.json
steps:
  - start: main
  - reload: journal.yaml
  - expect: {variables: {goal: Найдите дочь мельника в старом лесу за рекой.}}
