graph: effects.yaml
steps:
  # The second stun follows the first, and there is no room for the third.
  - send: {event: stun, values: {seconds: 1}}
  - send: {event: stun, values: {seconds: 2}}
  - send: {event: stun, values: {seconds: 60}}
  - advance: 2.5
  - expect: {variables: {stunned: true}}
  - advance: 0.5
  - expect: {variables: {stunned: false}}
  - send: {event: slow, values: {share: 0.2, seconds: 5}}
  - send: {event: slow, values: {share: 0.5, seconds: 1}}
  - expect: {variables: {speed: 0.5}}
  - advance: 1
  - expect: {variables: {speed: 0.8}}
  - advance: 4
  - expect: {variables: {speed: 1}}
