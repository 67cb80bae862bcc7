# List functions give a new list, with room for what they add.
system: {extends: dataflow, types: {Mood: {enum: [calm, angry]}, Sea: {enum: [rough, calm]}}}
variables:
  full: {type: list<int>, capacity: 3, default: [5, 8, 13]}
  route: {type: list<vec2>, default: [[1, 2], [3, 4]]}
  moods: {type: list<Mood>, default: [angry]}
  i: 1
outputs:
  sizes: list(length(full), length(list(1, 2)), length([]), length([1, 2, 3, 4, i]))
  picked: full[i] + [10, 20, 30][i] + route[i].y
  appended: append(full, 21)
  inserted: insert(full, i, 6)
  inserted_last: insert(full, 3, 6)
  replaced: set_item(full, i, 0)
  removed_at: remove_at(full, 0)
  removed: remove(full, 8)
  not_removed: remove(full, 9)
  found: list(index_of(full, 13), index_of(full, 1), index_of(route, [3, 4]))
  has: list(contains(moods, angry), contains(moods, calm), contains([1, 2], i))
  same: list(full == [5, 8, 13], full == [], list(1.0, i) == [1, 1])
  mixed: list(i, 0.5)
  enums: append(moods, calm)
  position: int(moods[0])
