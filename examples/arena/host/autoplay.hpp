#pragma once

#include "recording.hpp"
#include "scene.hpp"

namespace arena {

/// A stand-in for a player, who sees only the scene. It makes the tests' recording anew after the
/// rules have been retuned.
class Autoplay {
 public:
  /// It acts once in so many ticks, which is about a person's time to react.
  static constexpr int ticks_per_action = 15;

  Commands act(const Scene& scene);

 private:
  Command answer(const Scene& scene);

  bool has_shopped_ = false;
};

}  // namespace arena
