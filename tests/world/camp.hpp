#pragma once

#include <stdexcept>
#include <string>

#include "tests/world/stage.hpp"

namespace gsg::world_tests {

/// A level that makes two wolves and waits until both are dead.
inline Files camp() {
  return {{"camp.system.yaml", R"(
extends: flow
shared: {kills: 0, alarm: 0.0, news: ""}
variables: {hp: 10}
events: {hit: {amount: int, from: instance}, attack: {}, howl: {}}
)"},
          {"level.yaml", R"(
system: camp.system.yaml
creates: {Wolf: wolf.yaml}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Wolf, id: first, hp: 5}
      - {type: Wolf, id: second}
      - {type: WaitFinished, Instances: [first, second]}
      - log: "{kills} down"
  attack:
    type: OnEvent
    Output:
      - {type: Tell, To: first, Event: hit, amount: 5, from: self}
      - {type: Tell, To: second.Instance, Event: hit, amount: 5, from: self}
)"},
          {"wolf.yaml", R"(
system: camp.system.yaml
nodes:
  begin: {type: OnStart, Output: {log: "wakes with {hp}"}}
  hit:
    type: OnEvent
    Output:
      - hp -= amount
      - {if: hp <= 0, then: [kills += 1, {type: Stop}]}
)"}};
}

inline Files edited(Files files, const std::string& path, const std::string& before,
                    const std::string& after) {
  std::string& text = files.at(path);
  const std::size_t at = text.find(before);
  if (at == std::string::npos) {
    throw std::logic_error(path + " has no " + before);
  }
  text.replace(at, before.size(), after);
  return files;
}

/// Two instances that never stop answering each other, once the first is sent `serve`.
inline Files rally() {
  return {{"player.yaml", R"(
system: {extends: flow, shared: {strokes: 0}, events: {ball: {from: instance, spin: float}}}
creates: {Player: player.yaml}
events: {serve: {}}
nodes:
  serve:
    type: OnEvent
    Output: [{type: Player, id: other}, {type: Tell, To: other, Event: ball, from: self, spin: 0}]
  ball:
    type: OnEvent
    Output: [strokes += 1, {type: Tell, To: from, Event: ball, from: self, spin: spin + 1}]
)"}};
}

}  // namespace gsg::world_tests
