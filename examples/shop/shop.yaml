# A bag with a weight limit, a shop with a stock, and monsters that drop loot.
system: flow
types: {Drop: {struct: {item: items, chance: 1.0, most: 1}}}
tables: {items: {price: int, weight: float}, monsters: {drops: list<Drop>}}
data: {items: items.yaml, monsters: monsters.yaml}
constants: {max_load: 10.0}
variables:
  gold: 150
  bag: {type: "map<items, int>"}
  stock: {type: "map<items, int>", default: {rope: 9, potion: 2, sword: 1}}
events:
  buy: {item: items, count: int}
  sell: {item: items, count: int}
  slain: {monster: monsters}
functions:
  fits:
    inputs: {item: items, count: int}
    result: sum(s in bag, s.key.weight * s.value) + item.weight * count <= max_load
nodes:
  buy:
    type: OnEvent
    Output:
      type: Branch
      Cases:
        - {Condition: "stock[item] < count", Output: {log: Sold out.}}
        - {Condition: gold < item.price * count, Output: {log: Too dear.}}
        - {Condition: "not fits(item, count)", Output: {log: Too heavy.}}
      Default:
        - gold -= item.price * count
        - stock[item] -= count
        - bag[item] += count
  sell:
    type: OnEvent
    when: bag[item] >= count
    Output:
      - gold += item.price * count // 2
      - stock[item] += count
      - bag[item] -= count
      - bag = filter(s in bag, s.value > 0)
  slain:
    type: OnEvent
    Output:
      for: drop in filter(d in monster.drops, random() < d.chance)
      do:
        - let count = random_int(1, drop.most + 1)
        - if: fits(drop.item, count)
          then: bag[drop.item] += count
          else: {log: "No room for the {drop.item}."}
