# A used dataflow graph is a node whose outputs follow its inputs, and each use has its own state.
system: dataflow
uses: {Change: change.yaml}
variables: {height: 1.0, depth: 10.0}
nodes:
  climb: {type: Change, Value: height}
  dive: {type: Change, Value: depth, Scale: 2}
outputs:
  climbed: climb.Result
  dived: dive.Result
