graph: timer_pins.yaml
dt: 0.25
steps:
  - tick: 1
  - send: pause
  - tick: 10
  - expect: {variables: {height: 3}, log: [], waiting: []}
  - send: play
  - tick: 2
  - expect: {variables: {height: 5}, log: [], waiting: [delay, lift]}
  - send: again
  - tick: 3
  - expect: {variables: {height: 6}, log: []}
  - tick: 1
  - expect: {log: [Delayed]}
  - send: rewind
  - expect: {variables: {height: 2}}
