system: flow
types: {Gender: {enum: [male, female, other]}}
tables: {folk: {age: 0}}
data: {folk: {old-man: {}, girl: {}}}
variables:
  keys: 0
  speed: 1.0
  gender: {type: Gender}
  who: {type: key<folk>}
  rich: false
  job: night watch
events: {count: {}, place: {}, guests: {}, names: {}, signs: {}}
nodes:
  count:
    type: OnEvent
    Event: count
    Output:
      - log: "{keys, plural, one {# key} other {# keys} =0 {no keys}}"
      - log: "{speed, plural, =0.1 {a crawl} one {# knot} other {# knots}}"
  place:
    type: OnEvent
    Event: place
    Output: {log: "{keys + 1,selectordinal,one{#st}two{#nd}few{#rd}other{#th}}"}
  guests:
    type: OnEvent
    Event: guests
    Output:
      log: >-
        {keys, plural, offset:1 =1 {only {job}} one {{gender, select, female {she and # guest}
        other {he and # guest}}} other {{speed, plural, one {# and} other {# or}} # guests}}
  names:
    type: OnEvent
    Event: names
    Output:
      log: >-
        {who, select, old-man {Sir} other {Miss}} {rich, select, true {#1} other {}}
        {job, select, 'night watch' {asleep} cook {busy} other {{job}}}
  signs:
    type: OnEvent
    Event: signs
    Output: {log: "{{{keys, plural, one {} other {l'{'#'}# {{{'}'}}}}}"}
