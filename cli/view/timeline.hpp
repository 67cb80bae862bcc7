#pragma once

#include "cli/simulator/scenario.hpp"
#include "cli/value.hpp"

namespace gsg::cli::view {

/// Plays a scenario, whose program has a trace, and gives the `Timeline` of page.js: a moment for
/// the start, and for each step and each tick in which anything happened.
Value record_timeline(const Scenario& scenario, compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli::view
