# What all the graphs have in common, and all that the host knows of them. Lengths are in pixels,
# from the middle of the arena.
extends: flow
include: [items.system.yaml]

types:
  Side: {enum: [nobody, heroes, horde]}
  Status: {enum: [plain, fire, ice, venom]}
  Phase: {enum: [resting, fighting, won, lost]}
  Stage: {enum: [unknown, begun, achieved, rewarded]}
  Quest: {struct: {stage: Stage, task: string}}

tables: {quests: {title: text}}
data:
  quests:
    moonstones: {title: Lost moonstones}
    trial: {title: Trial by fire}

shared:
  # The host writes these three, from the keys and the mouse.
  steering: [0, 0]
  aiming: false
  pointer: [0, 0]

  player: {type: instance}
  phase: {type: Phase}
  talking: false
  foes: 0
  bag: {type: "map<items, int>", capacity: 32, default: {coin: 30, potion: 1, bomb: 1}}
  journal: {type: "map<quests, Quest>", capacity: 8}
  headline: {type: string, capacity: 80}
  hint: {type: string, capacity: 120}
  shake: 0.0

# Every instance is a body. The host moves it by its velocity and draws it. Bodies that have a side
# stay in the arena, and push each other apart. Nothing pushes or touches a ghost.
variables:
  at: [0, 0]
  velocity: [0, 0]
  facing: [1, 0]
  radius: 0.0
  side: {type: Side}
  seeks: {type: Side}
  ghost: false
  look: {type: Look}
  tint: {type: color, default: "#ffffff"}
  hp: 0
  max_hp: 0
  flashing: false
  burning: false
  chilled: false
  poisoned: false
  # An effect has these: how much of its time has gone, from 0 to 1, and any words that it shows.
  age: 0.0
  label: {type: string, capacity: 48}

events:
  # The host sends this on every tick, for each body of the sought side that overlaps this one.
  touched: {other: instance}
  # These are keys.
  dash: {}
  use: {slot: int}
  interact: {}
  ready: {}

  hit: {damage: int, push: vec2, status: {type: Status, default: plain}}

nodes:
  Nearest:
    kind: query
    doc: The nearest body of a side, or none.
    inputs: {Of: Side}
    outputs: {Result: instance}
  Within:
    kind: query
    doc: The bodies of a side that are in range, oldest first.
    inputs: {Of: Side, Range: float}
    outputs: {Result: {type: list<instance>, capacity: 512}}

functions:
  toward: {inputs: {place: vec2}, result: normalize(place - at)}
  heading: {inputs: {angle: float}, result: "vec2(cos(angle), sin(angle))"}
  pace: {result: "select(chilled, 0.25, 1.0)"}
