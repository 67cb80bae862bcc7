#pragma once

namespace gsg::vm_tests {

/// Once started, it has something in every part of an instance: each kind of value, timers, a
/// delayed event, the generator, and a host wait with state and items.
inline constexpr const char* busy_graph = R"yaml(
system:
  extends: flow
  types: {Mood: {enum: [calm, angry]}, Entity: handle}
  nodes:
    Ask:
      kind: latent
      inputs: {Prompt: string}
      outputs: {Result: int}
      multiports: {Options: {triggers: [Output]}}
      state_bytes: 4
variables:
  count: 0
  name: Mara
  place: [1, 2, 3]
  mood: {type: Mood, default: angry}
  owner: {type: Entity}
  rolls: {type: list<int>, default: [4, 5], capacity: 4}
events: {ring: {times: int}}
nodes:
  begin:
    type: OnStart
    Output: [{type: SendEvent, Event: ring, Delay: 1.5, times: 2}, beat.Start, ask.Start]
  beat:
    type: Wait
    Duration: 0.4
    Done: ["count += random_int(1, 100)", {type: Log, Message: "{count} {rolls[count % 2]}"}, beat]
  ask:
    type: Ask
    Prompt: "{name} is {mood} at {place}"
    Options: [{when: count > 0, Output: count = 0}, {Output: count = ask.Result}]
  hear: {type: OnEvent, Event: ring, Output: count += hear.times}
)yaml";

}  // namespace gsg::vm_tests
