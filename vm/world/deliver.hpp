#pragma once

#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Serves the letters in order, and whenever there are none, the oldest instance whose WaitFinished
/// can end. It goes on until there is nothing left, or the call's budget is spent.
void deliver_all(World& world);

/// The oldest instance that has a WaitFinished which can end, or null. An instance may be alerted
/// without need, as each is after a load. This passes over those, so that they make no difference.
Slot* find_waiter_to_serve(World& world);

GSG_INLINE void deliver_any(World& world) {
  if (!world.mailbox.is_empty() || world.roster.alerted.may_have_any()) {
    deliver_all(world);
  }
}

}  // namespace gsg::vm::world
