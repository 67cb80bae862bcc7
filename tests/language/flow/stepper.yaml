# ping_pong doesn't repeat its ends, hold stays on the last case, and a case that is not offered
# passes its turn on.
system: flow
variables: {bounce: 0, held: 0, picky: 0}
events: {step: {}, rewind: {}}
nodes:
  stepped: {type: OnEvent, Event: step, Output: [there_and_back, stays, skips]}
  rewound: {type: OnEvent, Event: rewind, Output: stays.Reset}
  there_and_back:
    type: Stepper
    Mode: ping_pong
    Cases:
      - Output: bounce = bounce * 10 + 1
      - Output: bounce = bounce * 10 + 2
      - Output: bounce = bounce * 10 + 3
  stays:
    type: Stepper
    Mode: hold
    Cases:
      - Output: held = held * 10 + 1
      - Output: held = held * 10 + 2 + stays.Index
  skips:
    type: Stepper
    Cases:
      - {once: true, Output: picky = picky * 10 + 1}
      - {Output: picky = picky * 10 + 2}
      - {when: picky < 1000, Output: picky = picky * 10 + 3}
