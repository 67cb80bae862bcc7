# It creates itself, and the two answer each other 25 times.
system: {extends: flow, shared: {strokes: 0}}
creates: {Player: rally.yaml}
events: {serve: {}, ball: {from: instance}}
nodes:
  serve:
    type: OnEvent
    Output: [{type: Player, id: other}, {type: Tell, To: other, Event: ball, from: self}]
  ball:
    type: OnEvent
    Output: [strokes += 1, {type: Tell, To: from, Event: ball, from: self, when: strokes < 25}]
