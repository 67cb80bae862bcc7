#pragma once

// The header of game.yaml. That graph adds no variable or event to its system, so the header's ids
// are good for every instance.

#include <gsg/world.hpp>

#include "game.gsg.hpp"

namespace arena {

namespace events = game_graph::events;
namespace shared = game_graph::shared;
namespace variables = game_graph::variables;

using game_graph::enums::Look;
using game_graph::enums::Phase;
using game_graph::enums::Side;
using game_graph::enums::Stage;

}  // namespace arena
