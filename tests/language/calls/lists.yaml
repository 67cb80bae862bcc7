system: flow
variables:
  xs: {type: list<int>, default: [3, 1, 4, 1, 5]}
  names: {type: list<string>, default: [pear, fig, apple]}
  none_yet: {type: list<float>}
nodes:
  limit: {type: Add, A: 1, B: length(xs) - 4}
  begin:
    type: OnStart
    Output:
      - {type: Log, Message: "{sum(xs)} {sum(x in xs, x * x)} {count(x in xs, x > limit)}"}
      - {type: Log, Message: "{any(x in xs, x == 4)} {all(x in xs, x > 1)} {all(x in none_yet, x > 1)}"}
      - {type: Log, Message: "{find(x in xs, x == 1)} {best(x in xs, -x)} {best(x in none_yet, x)}"}
      - {type: Log, Message: "{filter(x in xs, count(y in xs, y == x) == 1)} {collect(n in names, length(n))}"}
      - {type: Log, Message: "{sort(xs)} {sort(names)} {sort(n in names, length(n))} {reverse(names)}"}
      - {type: Log, Message: "{slice(xs, 1, 2)} {slice(xs, 3, 99)} {sort(shuffle(xs))}"}
      - {type: Log, Message: "{fixed(2.5, 2)} {pad(7, 3)} {split('a,b', ',')} {join(names, '+')}"}
      - {type: Log, Message: "{replace('a-b-c', '-', '--')} <{trim('  x ')}>"}
      - xs = filter(x in xs, x != 1)
