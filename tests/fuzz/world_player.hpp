#pragma once

// Plays a world as a game would, through all of its API, by steps that a seed chooses.

#include <cstdint>
#include <span>

#include "gsg/world.h"
#include "tests/fuzz/player.hpp"

namespace gsg::fuzz {

/// Its capacities and its budget are small, so that a few steps can reach them.
class World {
 public:
  explicit World(std::span<const gsg_world_program> programs);
  ~World() { gsg_world_free(world_); }
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Null if the VM refused the programs.
  gsg_world* get() const { return world_; }
  Bytes snapshot() const;
  Bytes save() const;

 private:
  gsg_world* world_ = nullptr;
};

/// Starts an instance of the first program if the world is empty, and takes that many steps.
void advance(const World& world, std::uint64_t seed, int steps);

/// Plays the world on, then looks at it, and takes it through a snapshot, a save and a reload.
void play(const World& world, std::uint64_t seed, Origin origin);

/// Plays a program alone or, if it needs one, in a world where it also stands for all it creates.
void play_program(const Program& program, std::uint64_t seed, Origin origin);

}  // namespace gsg::fuzz
