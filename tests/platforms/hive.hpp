#pragma once

// The scenario behind the pinned hash of a world, which has the graphs in `hive/`.

#include <cstdint>
#include <string>

#include "tests/platforms/scenario.hpp"

namespace gsg::platforms {

struct Hive {
  explicit Hive(const std::string& folder)
      : queen(folder + "/queen.gsgb"),
        bee(folder + "/bee.gsgb"),
        guard(folder + "/guard.gsgb"),
        gauge(folder + "/gauge.gsgb") {}

  Program queen;
  Program bee;
  Program guard;
  Program gauge;
};

/// Gives a hash of gsg_world_hash after each frame, and of the bytes of regular saves.
std::uint64_t play_hive(const Hive& hive, bool never_sleeps);

}  // namespace gsg::platforms
