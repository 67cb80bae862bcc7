#pragma once

#include "cli/console.hpp"
#include "cli/simulator/record.hpp"
#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

/// Plays the scenario, and then ticks in real time, hot-reloading whenever a file of the graph,
/// or of any other in its world, changes. It ends after the options' `ticks`, or never.
ExitStatus watch(ScenarioOptions options, const Observer& printer, const Console& console);

}  // namespace gsg::cli
