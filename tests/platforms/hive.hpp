#pragma once

// The scenario behind the pinned hash of a world, which has the graphs in `hive/`.

#include <cstdint>
#include <string>

#include "tests/platforms/scenario.hpp"

namespace gsg::platforms {

struct Hive {
  explicit Hive(const std::string& folder, const gsg_native* native = nullptr)
      : queen(folder + "/queen.gsgb", native),
        bee(folder + "/bee.gsgb", native),
        guard(folder + "/guard.gsgb", native),
        gauge(folder + "/gauge.gsgb", native) {}

  Program queen;
  Program bee;
  Program guard;
  Program gauge;
};

/// Gives a hash of gsg_world_hash after each frame, and of the bytes of regular saves.
std::uint64_t play_hive(const Hive& hive, bool never_sleeps);

}  // namespace gsg::platforms
