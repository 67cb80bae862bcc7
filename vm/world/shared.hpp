#pragma once

// Shared variables. Bytecode only knows an instance's own memory, so the world fills in the
// instance's mirrors before it runs, and takes back afterwards what it has changed.

#include "schema/format/world.hpp"
#include "vm/world/world.hpp"

namespace gsg::vm::world {

using schema::MirrorState;

/// Finds the shared variables of all the world's programs, and gives each pool its mirrors.
gsg_status gather_shared(World& world, const gsg_report* report);

void fill_stale_mirrors(World& world, Slot& slot);
void take_changes(World& world, Slot& slot);
/// For the WorldHook. The instance is in the middle of its turn.
void exchange_mirrors(std::uint8_t* memory);

/// Comes before an instance runs.
GSG_INLINE void fill_mirrors(World& world, Slot& slot, const File& file) {
  if (const std::uint32_t state = file.world_layout.mirror_state(); state != 0) {
    world.mirroring = &slot;
    if (slot.filled_at != world.shared_changes ||
        load<MirrorState>(slot.memory() + state) != MirrorState::Filled) {
      fill_stale_mirrors(world, slot);
    }
  }
}

/// Comes after it has run.
GSG_INLINE void empty_mirrors(World& world, Slot& slot, const File& file) {
  if (const std::uint32_t state = file.world_layout.mirror_state(); state != 0) {
    world.mirroring = nullptr;
    if (load<MirrorState>(slot.memory() + state) == MirrorState::Written) {
      take_changes(world, slot);
      store(slot.memory() + state, MirrorState::Filled);
    }
  }
}

}  // namespace gsg::vm::world
