#pragma once

// Instances coming into a world and leaving it. Nothing here runs a graph or calls the game.

#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Gives a new instance, whose pool must have room. Its id must be above all that the world has.
Slot& add_member(World& world, Pool& pool, gsg_id id, std::uint64_t tag);
void remove_member(World& world, Slot& slot);
/// Has each instance that waits for this one look again at whether its wait is over.
void alert_watchers(World& world, Slot& slot);

/// The state that a snapshot, save or reload begins with.
struct Moment {
  std::uint64_t seed;
  double clock;
  gsg_id next_id;
};

inline Moment moment_of(const World& world) {
  return {world.options.seed, world.clock, world.next_id};
}

bool is_valid(const Moment& moment);

/// Empties the world, to be filled with `put_back`. Its shared variables all count as changed.
void start_afresh(World& world, const Moment& moment, Bytes letters);

/// Adds a new instance whose memory the caller then fills. Whatever it waits for is found again.
gsg_instance put_back(World& world, Pool& pool, gsg_id id, std::uint64_t tag);

/// A new instance of the pool's program that is no part of the world.
gsg_instance spare_of(const Pool& pool);

}  // namespace gsg::vm::world
