# The Russian, which a language model wrote, has three forms of "coins" where the English has one.
graph: tavern.yaml
strings: ru.xlf
stubs: {Text: {trigger: Done}, Performance: {trigger: Done}}
steps:
  - set: {coins: 25}
  - start: bar
  - expect:
      calls:
        - Performance
        - {inputs: {SpeakerName: Мара}}
        - {inputs: {Key: bar.slate.Text, Text: "Wren. 25 монет, судя по звону кошелька."}}
        - Selection
  - choose: ale
  - choose: crossing
  - expect: {options: ["Эля. (Стоит 2, у вас 23 монеты)", "Что нового?", Потом.]}
  - choose: ale
  - expect: {options: ["Эля. (Стоит 2, у вас 21 монета)", "Что нового?", Потом.]}
  - reload: tavern.yaml
  - expect: {options: [An ale. (2 of your 21 coins), "Any news?", Later.]}
