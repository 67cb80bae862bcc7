# All that can be in the bag. An item with a slot is used by that number's key. An upgrade works by
# being there, and each one costs more than the last.
extends: flow
types:
  Look:
    enum: [nothing, hero, crawler, spitter, brute, boss, keeper, bolt, orb, disc, flask, bomb,
           flake, gem, arrows, chevrons, flame, sparks, ring, words]
tables:
  items:
    title: text
    look: Look
    tint: color
    slot: 0
    price: 0
    upgrade: false
data:
  items:
    coin: {title: Gold, look: disc, tint: "#ffd257"}
    potion: {title: Potion, look: flask, tint: "#ff6b8b", slot: 1, price: 25}
    bomb: {title: Firebomb, look: bomb, tint: "#ff9a3d", slot: 2, price: 30}
    frost: {title: Frost charm, look: flake, tint: "#8fe3ff", slot: 3, price: 20}
    fork: {title: Forked bolts, look: arrows, tint: "#7df9e1", price: 60, upgrade: true}
    haste: {title: Quick string, look: chevrons, tint: "#c4f56a", price: 30, upgrade: true}
    ember: {title: Ember tips, look: flame, tint: "#ff7a45", price: 70, upgrade: true}
    moonstone: {title: Moonstone, look: gem, tint: "#c9b8ff"}
