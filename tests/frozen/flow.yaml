# Frozen in a loop's wait, with a host wait, a delayed event and a value of most kinds.
system:
  extends: flow
  types: {Mood: {enum: [calm, angry]}}
  nodes:
    Ask:
      kind: latent
      inputs: {Prompt: string}
      multiports: {Options: {triggers: [Output]}}
variables:
  name: Nobody
  mood: {type: Mood, default: calm}
  place: [0, 0, 0]
  rolls: {type: list<int>, capacity: 4}
events: {ring: {times: int}}
nodes:
  begin:
    type: OnStart
    Output:
      - name = "Mara"
      - mood = angry
      - place = vec3(1, 2.5, 3)
      - {type: SendEvent, Event: ring, Delay: 2.5, times: 7}
      - ask.Start
      - beat.Start
  beat:
    type: Wait
    Duration: 1
    Done:
      - rolls = append(rolls, random_int(0, 100))
      - {type: Log, Message: "rolled {rolls}"}
      - beat
  ask:
    type: Ask
    Prompt: Ready?
    Options:
      - {when: mood == calm, Output: {type: Log, Message: calm}}
      - {Output: {type: Log, Message: "{name} is {mood} at {place}"}}
  hear: {type: OnEvent, Event: ring, Output: {type: Log, Message: "rang {hear.times} times"}}
