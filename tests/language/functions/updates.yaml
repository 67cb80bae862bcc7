# A list or string may be changed from itself, and a change that doesn't fit leaves it as it was.
system: flow
variables:
  row: {type: list<int>, capacity: 4, default: [1, 2]}
  other: {type: list<int>}
  word: ab
events: {grow: {}}
nodes:
  grow: {type: OnEvent, Event: grow, Output: "row = append(row, 9)"}
  begin:
    type: OnStart
    Output:
      - row = append(row, length(row))
      - row = insert(row, 0, row[1] + 5)
      - row[row[1]] = row[0]
      - other = remove_at(row, 0)
      - word += word
