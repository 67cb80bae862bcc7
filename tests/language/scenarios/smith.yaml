system: armoury.system.yaml
constants: {skill: 1.5}
variables: {hp: 50, gold: 100}
functions:
  damage:
    inputs: {attack: float, buffer: 0.0}
    result: attack * skill - buffer
  heal:
    inputs: {amount: int}
    locals: {before: 0}
    steps: [before = hp, "hp = min(hp + amount, 100)", {type: Log, Message: healed}]
    result: hp > before
  forge: {inputs: {item: key<items>}, steps: pay(item.price), result: "Stack(item, 2)"}
  greet: {inputs: {name: string}, result: "'Hail, ' + name"}
  total: {inputs: {kills: "map<string, int>"}, result: sum(values(kills))}
  weakest: {inputs: {team: list<int>}, result: "sort(who in team, Hp(who))"}
  share: {inputs: {ways: int}, result: gold // ways}
  rest: {steps: hp = 100}
nodes:
  begin:
    type: OnStart
    Output:
      - heal(1)
      - rest()
      - {type: Log, Message: "{damage(1)} {greet('you')} {weakest([1])} {share(2)}"}
      - let made = forge(rope)
      - hp += made.count
