# Makes wave after wave of bees, and halts any that stay out too long.
system: hive.system.yaml
creates: {Bee: bee.yaml, Guard: guard.yaml, Gauge: gauge.yaml}
variables:
  wave: {type: list<instance>, capacity: 16}
  carried: 0.0
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Gauge}
      - {type: Guard}
      - while: true
        do:
          - wave = []
          - type: For
            To: random_int(6, 12)
            Body:
              - {type: Bee, id: bee, queen: self, load: "random_float(0, 1)"}
              - wave = append(wave, bee.Instance)
          - type: Race
            Cases:
              - Output: {type: WaitFinished, Instances: wave}
              - Output:
                  - wait: 2.1
                  - {type: ForEach, id: late, List: wave, Body: {type: Halt, Instance: late.Item}}
          - wait: 0.1
  poke:
    type: OnEvent
    Output: carried += sum(each in wave, each.load) / 3
  report:
    type: OnEvent
    Output:
      - finds[string(find.flower)] += length(route)
      - {if: find.worth > best.worth * 0.9, then: best = find}
