#pragma once

namespace gsg::vm_tests {

/// Has structs, maps and nested lists in every place that a game can reach. Its ticks use each
/// instruction for them, and call functions.
inline constexpr const char* nested_graph = R"yaml(
system:
  extends: flow
  types:
    Mood: {enum: [calm, angry]}
    Pet:
      struct:
        mood: Mood
        weight: double
        name: {type: string, capacity: 5, default: Rex}
        tricks: {type: list<int>, capacity: 2}
        tame: bool
  nodes:
    Adopt: {kind: latent, inputs: {Offer: list<Pet>}, outputs: {Result: Pet}}
variables:
  pet: {type: Pet}
  pets: {type: list<Pet>, capacity: 2, default: [{name: Tib}, {weight: 3}]}
  ages: {type: "map<int, int>", capacity: 2}
  words: {type: "map<string, list<string>>", capacity: 1}
  rolls: {type: list<int>, capacity: 3, default: [3, 1, 2]}
  said: {type: string, capacity: 40}
events: {bring: {pet: Pet, count: {type: int, default: 1}}}
functions:
  heavier: {inputs: {was: Pet}, steps: [was.weight += 1], result: was}
nodes:
  begin: {type: OnStart, Output: [{type: Adopt, id: adopt, Offer: pets}, pet = adopt.Result]}
  bring: {type: OnEvent, Event: bring, Output: {type: Log, Message: "{bring.pet} {bring.count}"}}
  tick:
    type: OnUpdate
    Output:
      - pets[rolls[0] % 2] = heavier(pets[1 - rolls[0] % 2])
      - ages[rolls[0] % 2] += sum(p in pets, length(p.name))
      - rolls = slice(reverse(sort(shuffle(rolls))), 0, 3)
      - words['a'] = split(trim(' b,c '), ',')
      - said = replace(join(words['a'], '-'), '-', fixed(pets[0].weight, 1))
)yaml";

}  // namespace gsg::vm_tests
