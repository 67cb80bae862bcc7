# Lists of strings with different capacities mix, and neither capacity is ever exceeded in silence.
system: flow
variables:
  bag: {type: list<string>, capacity: 4, item_capacity: 6, default: [rope, "", käse]}
  found: lantern
events: {pick_up: {}}
nodes:
  pick_up: {type: OnEvent, Event: pick_up, Output: "bag = append(bag, found)"}
  begin:
    type: OnStart
    Output:
      - bag[1] = 'map'
      - bag = insert(remove(bag, 'rope'), 1, 'key')
      - {type: Log, Message: "{bag} {length(bag)} {bag[2]} {append(bag, found)}"}
      - {type: Log, Message: "{index_of(bag, 'key')} {contains(bag, 'ke')} {remove_at(bag, 2)}"}
      - {type: Log, Message: "{bag == ['map', 'key', 'käse']} {bag == ['mapk', 'ey', 'käse']}"}
      - {type: ForEach, id: each, List: [found, "'oil'"], Body: {type: Log, Message: "{each.Item}"}}
