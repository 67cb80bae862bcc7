graph: backfire.yaml
steps:
  - expect: {calls: [{node: bang, inputs: {Clips: [bang_1, bang_2, bang_3]}}, thump, street, out]}
  - set: {phase: finish}
  - evaluate
  - expect:
      calls:
        - {node: bang, phase: cancel}
        - {node: thump, phase: cancel}
        - {node: street, phase: cancel}
        - {node: out, phase: cancel}
