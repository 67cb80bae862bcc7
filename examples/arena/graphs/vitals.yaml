# Wounds and status effects, alike for the hero, the enemies and the boss. It returns at death.
system: arena.system.yaml
inputs: {Grace: 0.0}
events: {afflicted: {by: Status}, cured: {}}
nodes:
  begin: {type: OnStart, Output: [{type: WaitUntil, Condition: hp <= 0}, {type: Return}]}
  hit:
    type: OnEvent
    Output:
      - {type: Cooldown, Duration: Grace}
      - hp -= damage
      - at += push * 10 / radius
      - {type: SendEvent, Event: afflicted, by: status}
      - {type: Spawn, Retrigger: restart, Body: [flashing = true, {wait: 0.07}, flashing = false]}
  burn:
    type: OnEvent
    Event: afflicted
    when: by == fire
    Retrigger: ignore
    Output: [burning = true, {for: lick in 0..6, do: [{wait: 0.4}, hp -= 3]}, burning = false]
  chill:
    type: OnEvent
    Event: afflicted
    when: by == ice
    Retrigger: restart
    Output: [chilled = true, {wait: 5}, chilled = false]
  poison:
    type: OnEvent
    Event: afflicted
    when: by == venom
    Output:
      type: Spawn
      id: dose
      Retrigger: restart
      Body: [poisoned = true, {for: pang in 0..4, do: [{wait: 0.8}, hp -= 1]}, poisoned = false]
  cured: {type: OnEvent, Output: [dose.Stop, poisoned = false]}
