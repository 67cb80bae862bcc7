#pragma once

#include "vm/world/world.hpp"

namespace gsg::vm::world {

/// Gives each pool, which has its mirrors, a form for each of its world nodes and its watches.
/// It reports each Create whose program is missing, or lacks a variable that it gives.
gsg_status make_forms(World& world, const gsg_report* report);

}  // namespace gsg::vm::world
