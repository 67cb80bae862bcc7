# A map has room for every value of its enum, though there are more than the usual 16.
graph: every_key.yaml
steps:
  - send: {event: see_one, values: {letter: i}}
  - send: {event: see_one, values: {letter: j}}
  - send: {event: see_one, values: {letter: k}}
  - send: {event: see_one, values: {letter: l}}
  - send: {event: see_one, values: {letter: m}}
  - send: {event: see_one, values: {letter: n}}
  - send: {event: see_one, values: {letter: o}}
  - send: {event: see_one, values: {letter: p}}
  - send: {event: see_one, values: {letter: q}}
  - expect: {status: running}
