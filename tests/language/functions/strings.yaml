# Strings count code points, and text shows any value.
system: {extends: dataflow, types: {Mood: {enum: [calm, angry]}}}
variables: {name: Zoë Åsa, hp: -3, x: 0.1, v: [1, 2.5], mood: {type: Mood, default: angry}}
nodes:
  tail: {type: Substring, Text: "{name}: {hp} {{hp}}", Start: 4}
  bragging: {type: StartsWith, Text: "{name}", Prefix: Zoë}
outputs:
  size: length(name)
  joined: name + '!' + string(hp)
  part: substring(name, 2, 3)
  clamped: substring(name, 5, 99)
  from_node: tail
  found: list(index_of(name, 'Å'), index_of(name, 'x'), index_of(name, ''))
  has: list(contains(name, 'ë'), contains(name, 'e'))
  starts: list(bragging, starts_with(name, 'oë'), starts_with('Z', name))
  ends: list(ends_with(name, 'Åsa'), ends_with(name, 'Zoë'), ends_with('a', name))
  same: list(name == 'Zoë Åsa', name != 'Zoë')
  chosen: select(hp < 0, 'down', name)
  shown_float: string(x)
  shown_vector: string(v)
  shown_list: string(list(hp < 0, false))
  shown_enum: string(mood)
  shown_infinity: string(hp / 0)
