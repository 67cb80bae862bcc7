#pragma once

#include <iosfwd>

#include "gsg/gsg.hpp"
#include "world.hpp"

namespace arena {

/// Implements the nodes of `unit_action`, and the controller's own, on an instance's World.
gsg::Host make_host();

/// Plays a recording such as duel.txt, and gives the world as it ends up.
gsg::Result<World> replay(const gsg::Program& controller, std::istream& recording);

}  // namespace arena
