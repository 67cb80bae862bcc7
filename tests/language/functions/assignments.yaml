# Assigning to a variable, a component and an item. A constant raises a capacity; other values fault.
system: flow
variables:
  hp: 10
  spot: [1, 2, 3]
  route: {type: list<vec2>, capacity: 2, default: [[1, 2], [3, 4]]}
  name: {type: string, capacity: 2}
  slot: 1
events: {grow: {}}
nodes:
  grow: {type: OnEvent, Event: grow, Output: name += '!'}
  begin:
    type: OnStart
    Output:
      - hp *= 3
      - hp //= 4
      - {type: ForEach, id: each, List: [1, 2, -3], Body: hp += each.Item * each.Item}
      - hp %= 14
      - spot.y += 5
      - spot[slot + 1] = hp
      - spot = spot.zyx
      - route[slot].x -= 1
      - {type: Log, Message: "Before: '{name}'"}
      - name = 'A name that is far longer than the default of sixty-four bytes allows'
      - {type: Log, Message: "<{name}>"}
