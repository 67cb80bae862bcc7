system: camp.system.yaml
creates: {Wolf: wolf.yaml}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Wolf, id: first, hp: 5}
      - {type: Tell, To: first.Instance, Event: hit, amount: 5, from: self}
      - {type: WaitFinished, Instances: first.Instance}
      - {type: Log, Message: "{kills} down"}
