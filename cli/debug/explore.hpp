#pragma once

#include <cstdint>

#include "cli/console.hpp"
#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

/// Plays random runs, each after the scenario's own steps. Prints each distinct fault and dead end
/// with a scenario that reproduces it, and then what no run reached. It fails if one faulted.
ExitStatus explore(ScenarioOptions options, std::uint64_t runs, const Console& console);

}  // namespace gsg::cli
