types:
  Flower: {enum: [clover, heather, lime]}
  Find: {struct: {flower: Flower, worth: double, note: {type: string, capacity: 32}}}
shared:
  push: 0.0
  honey: {type: double}
  odd_one: 0.0
  best: {type: Find}
  finds: {type: "map<string, int>"}
  dancer: {type: instance}
