system: dataflow
inputs: {Width: 1}
outputs: {Result: Width * Width}
