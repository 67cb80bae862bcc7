# Doubles, with every elementary function, timers, delayed events and numbers as text.
system: {extends: flow, precision: double}
variables:
  push: 0.0
  x: 0.5
  circular: 0.0
  hyperbolic: 0.0
  powers: 0.0
  label: {type: string, capacity: 128}
events: {poke: {}, echo: {size: float}}
nodes:
  begin: {type: OnStart, Output: beat}
  beat:
    type: Wait
    Duration: 0.02 + abs(x) / 10
    Done:
      - x = random_float(-1, 1)
      - circular = sin(x * 1e9) + cos(x * 7) + tan(x) + asin(x) + acos(x) + atan(x) + atan2(x, push)
      - hyperbolic = sinh(x) + cosh(x) + tanh(x) + asinh(x) + acosh(x + 2) + atanh(x)
      - powers = exp(x) + log(x + 2) + log2(x + 3) + log10(x + 4) + pow(x + 2, push) + cbrt(x)
      - label = string(circular) + " " + string(powers * 1e30) + " " + string(sqrt(x))
      - beat
  poked:
    type: OnEvent
    Event: poke
    Output: {type: SendEvent, Event: echo, Delay: 0.1 + abs(x) / 7, size: hyperbolic}
  heard: {type: OnEvent, Event: echo, Output: x = heard.size % 0.9}
