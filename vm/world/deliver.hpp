#pragma once

#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Serves the letters in order, and whenever there are none, the oldest instance whose WaitFinished
/// can end. It goes on until there is nothing left, or the call's budget is spent.
void deliver_all(World& world);

GSG_INLINE void deliver_any(World& world) {
  if (!world.mailbox.is_empty() || world.roster.alerted.may_have_any()) {
    deliver_all(world);
  }
}

}  // namespace gsg::vm::world
