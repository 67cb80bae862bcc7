functions: sentry.yaml
steps:
  - call: {function: is_near, inputs: [[3, 4]]}
  - expect: {result: true, variables: {alarms: 0}}
  - call: {function: is_near, inputs: [[30, 4]]}
  - expect: {result: false}
