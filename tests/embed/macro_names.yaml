# Names that are macros in Xlib, Unreal, windows.h or Qt.
system:
  extends: flow
  types:
    Status: {enum: [None, Success, Bool]}
    Range: {struct: {min: int, max: {type: float, default: .inf}, slots: {type: Status, default: None}}}
  nodes:
    check: {kind: action, inputs: {min: int, slots: Status}, triggers: [Output, Success]}
    max: {kind: query, outputs: {Result: int}}
    verify: {kind: query, outputs: {A: int, B: int}}
    TEXT: {kind: action}
variables:
  Always: true
  Always_: 0
  result: {type: Status}
  range: {type: Range}
events:
  emit: {}
nodes:
  hear:
    type: OnEvent
    Event: emit
    Output: {type: check, min: "select(Always, Always_, range.min)", slots: result, Success: result = Success}
