#pragma once

#include "cli/simulator/plain_value.hpp"
#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli::view {

/// Plays a scenario, whose program has a trace, and gives the `Timeline` of page.js: a moment for
/// the start, and for each step and each tick in which anything happened.
PlainValue record_timeline(const Scenario& scenario, compiler::Diagnostics& diagnostics);

}  // namespace gsg::cli::view
