system: flow
events: {ball: {}}
nodes:
  ball: {type: OnEvent, Output: {type: Tell, To: self, Event: ball}}
