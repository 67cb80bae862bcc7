graph: mumbler.yaml
steps:
  - create: {graph: brittle.yaml, as: vase}
  - send: speak
  - expect: {errors: misfit}
  - {at: vase, send: {event: hit, values: {amount: 0}}}
  - {at: vase, expect: {status: faulted}}
  - expect: {status: running, errors: [], instances: {brittle: 0}}
  - recover: vase
  - {at: vase, send: {event: hit, values: {amount: 2}}}
  - {at: vase, expect: {variables: {hp: 5}}}
