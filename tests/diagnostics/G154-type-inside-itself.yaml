# Every value has a fixed size, so a struct can't hold itself, even through a list. Keep the values in
# one list, and let each refer to others by index.
# expect: 6:3 Box
system: flow
types:
  Box: {struct: {size: int, more: list<Box>}}
