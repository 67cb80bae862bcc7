system: shop.system.yaml
variables:
  bag: {type: list<Stack>, default: [{item: rope, count: 2}]}
  party: {type: list<Hero>, capacity: 2}
  chief: {type: Hero, default: {name: Mara}}
  worth: 0
events: {pack: {}, recruit: {}, overfill: {}, gift: {stack: Stack}}
nodes:
  pack:
    type: OnEvent
    Event: pack
    Output:
      - bag = append(bag, Stack(items.sword))
      - bag[0].count += 1
      - worth = sum(s in bag, s.item.price * s.count)
      - {type: Log, Message: "{bag[1].item.title} {bag[0] == Stack(count = 3, item = rope)}"}
      - {type: Log, Message: "{bag[0]} {rows(items)} {taxed(items.rope.price)}"}
  recruit:
    type: OnEvent
    Event: recruit
    Output:
      - party = append(append(party, chief), Hero('Tom', vec2(1, 2)))
      - party[1].bag = bag
      - party[1].bag[0].count *= 10
      - party[1].at.y += 1
      - party[0].name += '!'
      - chief = party[1]
      - {type: Log, Message: "{length(party[1].bag)} {party[0].name} {chief.bag[0].count}"}
  overfill: {type: OnEvent, Event: overfill, Output: "party[0].name += ' the Unready'"}
  gift: {type: OnEvent, Event: gift, Output: "bag = append(bag, gift.stack)"}
