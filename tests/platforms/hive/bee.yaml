# Sleeps on timers and on a shared variable, and dances with the others until that is a storm.
system: hive.system.yaml
variables:
  heading: [0, 0, 1]
nodes:
  begin:
    type: OnStart
    Output:
      - wait: random_float(0.01, 0.7)
      - type: Broadcast
        Event: dance
        from: self
        toward: heading * load
        odd: sqrt(push)
        steps: random_int(0, 3)
      - {type: WaitUntil, Condition: push > load}
      - wait: random_float(0, 1.5)
      - type: Tell
        To: queen
        Event: report
        find: {flower: heather, worth: exp(load), note: "{fixed(load, 3)}"}
        route: list(heading.x, heading.y, sqrt(-load))
      - honey += load / 7
      - dancer = self
      - {type: Stop}
  dance:
    type: OnEvent
    Output:
      - heading = normalize(heading + toward + vec3(0.1, sin(from.load), 0))
      - odd_one = float(odd)
      - if: steps > 0
        then: {type: Tell, To: from, Event: dance, from: self, toward: heading, odd: -odd, steps: steps - 1}
