system: shop.system.yaml
variables:
  kills: {type: "map<string, int>", capacity: 3, default: {rat: 2}}
  stock: {type: "map<key<items>, Stack>"}
  moods: {type: "map<Mood, list<int>>"}
  sizes: {type: "map<int, int>"}
events: {kill: {name: string}, tidy: {}}
nodes:
  kill: {type: OnEvent, Event: kill, Output: "kills[kill.name] += 1"}
  tidy:
    type: OnEvent
    Event: tidy
    Output:
      - {type: Log, Message: "{kills['bat']} {contains(kills, 'bat')} {length(kills)}"}
      - kills = remove(kills, 'rat')
      - {type: Log, Message: "{keys(kills)} {values(kills)}"}
      - stock[sword].count += 4
      - moods[angry] = append(moods[angry], 7)
      - moods[angry][0] += 1
      - sizes[5] = length(sizes)
      - sizes[length(sizes)] = 9
      - {type: ForEach, id: each, List: kills, Body: {type: Log, Message: "{each.Item.key}={each.Item.value}"}}
