system: shop.system.yaml
types: {Buff: {struct: {power: 2, lasts: 1.5}}}
constants: {max_hp: 10, low: max_hp * 3 - tax, names: [Ann, Bo], title: Sir}
variables: {hp: max_hp, half: max_hp / 4, gold: low, rank: title, word: "title", buff: {type: Buff}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Log, Message: "{hp} {half} {gold} {rank} {word} {names[1]} {buff}"}
      - {type: Log, Message: "{max(i in items, i.price)} {min(collect(n in names, -length(n)))}"}
