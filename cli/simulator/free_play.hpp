#pragma once

#include "cli/console.hpp"
#include "cli/simulator/simulation.hpp"

namespace gsg::cli {

/// The simulated seconds after which a graph that is never done is left running.
inline constexpr double free_play_seconds = 10;

/// Ticks for as long as the graph has something to do by itself. If a person is there, it asks
/// them how each waiting host node goes on, and the time allowed starts again.
void play_freely(Simulation& simulation, double dt, const Console& console);

}  // namespace gsg::cli
