system: shop.system.yaml
constants: {bite: 3, howls: {type: list<string>, default: [Awoo]}}
variables: {hp: 10, gold: 1, rest: {default: 0, private: true}}
events: {attack: {}}
nodes:
  attack:
    type: OnEvent
    Event: attack
    Output: [rest += bite, hp -= 1, {type: Log, Message: "{howls[0]} {bite} {taxed(0)}"}]
