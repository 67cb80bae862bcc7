system: armoury.system.yaml
events: {walk: {to: string}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Log, Message: "{Hp(1)} {Hp(2)} {Hp(3)}"}
      - {type: Log, Message: "{Spot(vec2(0.1 * gold, 2), 'orc')} {Spot(vec2(1, 2), 'elf')}"}
  asked:
    type: OnEvent
    Event: walk
    Retrigger: ignore
    Output:
      type: Walk
      id: walk
      To: "{asked.to}"
      Done: {type: Log, Message: "{walk.Result} steps"}
      Blocked: {type: Log, Message: blocked}
