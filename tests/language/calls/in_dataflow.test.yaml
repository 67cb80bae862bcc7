graph: in_dataflow.yaml
stubs: {Worth: {Result: 5}}
steps:
  - expect: {outputs: {total: 6, steps: 6, gated: 15}}
  - set: {bonus: 10, open: false}
  - evaluate
  - expect: {outputs: {total: 36, steps: 6, gated: null}}
  - set: {scale: 2, xs: [1], open: true}
  - evaluate
  - expect: {outputs: {total: 22, steps: 2, gated: 5}}
