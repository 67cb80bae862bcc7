#pragma once

#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Whether a tick with no deadline due would do nothing to a running instance whose mirrors are
/// filled. If so, it now watches each shared variable that could change that.
bool is_idle(World& world, Slot& slot, const gsg_instance& instance);

}  // namespace gsg::vm::world
