#pragma once

#include "cli/console.hpp"
#include "cli/simulator/scenario/options.hpp"
#include "cli/simulator/simulation.hpp"

namespace gsg::cli {

/// The simulated seconds after which a graph that is never done is left running.
inline constexpr double free_play_seconds = 10;

/// Ticks for as long as the graph has something to do by itself. If a person is there, it asks
/// them how each waiting host node goes on, and the time allowed starts again.
void play_freely(Simulation& simulation, double dt, const Console& console);

/// Prints the run as a game: lines under their speakers' names, numbered choices, and what else the
/// host is told in brackets. Call it before the start, and `play_as_game` after.
Observer game_printer(const Simulation& simulation, const Console& console);

/// Reads each choice from the input. On a terminal, each spoken line also waits for Enter. Any
/// other waiting node that offers no choice is resumed at once.
void play_as_game(Simulation& simulation, double dt, const Console& console);

/// If the options give neither a scenario nor ticks, adds as many ticks as free play allows.
void add_free_ticks(Scenario& scenario, const ScenarioOptions& options);

}  // namespace gsg::cli
