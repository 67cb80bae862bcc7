# Mara, who trades and gives out quests between fights.
system: {extends: dialogue, include: [arena.system.yaml]}
creates: {Moonstones: moonstones.yaml, Trial: trial.yaml}
data: {performers: {mara: {name: Mara}}}
variables:
  tint: {type: color, default: "#ffd257"}
  radius: 16.0
  wanted: {type: items, private: true}
events: {blessed: {health: int}}
functions:
  cost: {inputs: {item: items}, result: "item.price * select(item.upgrade, bag[item] + 1, 1)"}
  offer: {inputs: {item: items}, result: "item.title + ', ' + string(cost(item)) + ' gold'"}
nodes:
  begin: {type: OnStart, Output: idle}
  hide: {type: OnUpdate, Output: "look = select(phase == resting, Look.keeper, Look.nothing)"}
  idle:
    type: Do
    Output:
      - talking = false
      - type: WaitEvent
        Event: interact
        Where: phase == resting and distance(at, player.at) < 130
      - talking = true
      - greet
  greet: {type: Do, Output: [meet, thank, praise, menu]}
  meet:
    type: Text
    once: true
    Speaker: mara
    Text: Another one for the Queen's larder. Spend your gold while you can.
    Done: menu
  thank:
    type: Text
    when: journal[moonstones].stage == achieved
    Speaker: mara
    Text: My moonstones! Hold still, and I'll put some of their light in you.
    Done:
      - bag[moonstone] = 0
      - journal[moonstones] = Quest(rewarded, 'Health raised by 50')
      - {type: Tell, To: player, Event: blessed, health: 50}
      - greet
  praise:
    type: Text
    when: journal[trial].stage == achieved
    Speaker: mara
    Text: I could smell that from here. Take my old bow; it forks.
    Done: ["bag[fork] += 1", "journal[trial] = Quest(rewarded, 'Won a forked bolt')", greet]
  menu:
    type: Selection
    Prompt: What will it be?
    Options:
      - {Text: Show me your wares., Output: wares}
      - Text: You look as if you've lost something.
        once: true
        Output:
          - type: Text
            Speaker: mara
            Text: Four moonstones, one in each corner. They only shine while the gates are open.
          - {type: Moonstones}
          - menu
      - Text: Is there work for a fighter?
        once: true
        Output:
          - type: Text
            Speaker: mara
            Text: Slay thirty while they burn. Here's a firebomb. Let them crowd you, then press 2.
          - bag[bomb] += 1
          - {type: Trial}
          - menu
      - {Text: Goodbye., Output: idle}
  wares:
    type: Selection
    Prompt: You have {bag[coin]} gold.
    Options:
      - {Text: "{offer(potion)}: heals, and cures poison", Output: [wanted = potion, buy]}
      - {Text: "{offer(bomb)}: sets a crowd alight", Output: [wanted = bomb, buy]}
      - {Text: "{offer(frost)}: slows all who are near", Output: [wanted = frost, buy]}
      - {Text: "{offer(haste)}: shoot faster", Output: [wanted = haste, buy]}
      - {Text: "{offer(fork)}: one more bolt in each shot", Output: [wanted = fork, buy]}
      - {Text: "{offer(ember)}: bolts burn", when: "bag[ember] < 1", Output: [wanted = ember, buy]}
      - {Text: That's all., Output: menu}
  buy:
    if: bag[coin] >= cost(wanted)
    then: ["bag[coin] -= cost(wanted)", "bag[wanted] += 1", wares]
    else:
      - {type: Text, Speaker: mara, Text: "Come back with {cost(wanted) - bag[coin]} more gold."}
      - wares
