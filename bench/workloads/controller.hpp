#pragma once

// What the contenders of the workload `controller` share.

#include <array>

#include "bench/inputs.hpp"
#include "bench/workload.hpp"

namespace gsg::bench::controller {

constexpr int fighter_count = 1000;
constexpr int tick_count = 256;

/// What the game tells a fighter before a tick.
struct Controls {
  enum Button { None, Jump, Attack, Hurt };

  std::array<float, 2> stick{};
  bool grounded = true;
  std::array<float, 3> velocity{};
  bool is_near_enemy = false;
  Button button = None;
  int damage = 0;
};

/// Buttons change on every tick, and the rest on every sixteenth.
inline Controls controls_at(int tick, int fighter) {
  const int slow = inputs.script[tick / 16 * 131 + fighter];
  const int fast = inputs.script[tick * 53 + fighter] % 256;
  Controls controls{
      .stick = {static_cast<float>(slow % 5 - 2) / 4, static_cast<float>(slow % 3 - 1) / 2},
      .grounded = slow % 7 != 0,
      .velocity = {0, static_cast<float>(slow % 4 - 2), 0},
      .is_near_enemy = slow % 2 == 0,
      .damage = 5 + slow % 2 * 7};
  if (fast <= 10) {
    controls.button = fast < 4 ? Controls::Jump : fast < 10 ? Controls::Attack : Controls::Hurt;
  }
  return controls;
}

/// The peers are ports of the graph that state its rules in ticks. Each host node that does
/// something is one call of `host_add`.
Contender cpp_contender();
extern const char* const script_text;

}  // namespace gsg::bench::controller
