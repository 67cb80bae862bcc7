# A bag with a weight limit, a shop with a stock, and monsters that drop loot.
system: flow
types: {Drop: {struct: {item: key<items>, chance: 1.0, most: 1}}}
tables: {items: {price: int, weight: float}, monsters: {drops: list<Drop>}}
data:
  items: items.yaml
  monsters:
    wolf: {drops: [{item: pelt, most: 3}]}
    bandit: {drops: [{item: potion, chance: 0.5, most: 2}, {item: gem, chance: 0.05}]}
constants: {max_load: 10.0}
variables:
  gold: 150
  bag: {type: "map<key<items>, int>"}
  stock: {type: "map<key<items>, int>", default: {rope: 9, potion: 2, sword: 1}}
events:
  buy: {item: key<items>, count: int}
  sell: {item: key<items>, count: int}
  slain: {monster: key<monsters>}
functions:
  fits:
    inputs: {item: key<items>, count: int}
    result: sum(s in bag, s.key.weight * s.value) + item.weight * count <= max_load
nodes:
  buy:
    type: OnEvent
    Event: buy
    Output:
      type: Branch
      Cases:
        - {Condition: "stock[buy.item] < buy.count", Output: {type: Log, Message: Sold out.}}
        - {Condition: gold < buy.item.price * buy.count, Output: {type: Log, Message: Too dear.}}
        - {Condition: "not fits(buy.item, buy.count)", Output: {type: Log, Message: Too heavy.}}
      Default:
        - gold -= buy.item.price * buy.count
        - stock[buy.item] -= buy.count
        - bag[buy.item] += buy.count
  sell:
    type: OnEvent
    Event: sell
    when: bag[sell.item] >= sell.count
    Output:
      - gold += sell.item.price * sell.count // 2
      - stock[sell.item] += sell.count
      - bag[sell.item] -= sell.count
      - bag = filter(s in bag, s.value > 0)
  slain:
    type: OnEvent
    Event: slain
    Output:
      type: ForEach
      id: drop
      List: filter(d in slain.monster.drops, random() < d.chance)
      Body:
        - let count = random_int(1, drop.Item.most + 1)
        - type: If
          Condition: fits(drop.Item.item, count)
          IfTrue: bag[drop.Item.item] += count
          IfFalse: {type: Log, Message: "No room for the {drop.Item.item}."}
