#pragma once

#include <optional>
#include <string>

#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli::edit::play {

/// Plays a scenario for a page that has no server, and gives the `Recording` of play.ts. A run that
/// faults or fails its expectations is worth looking at, so only one that can't start gives
/// nothing.
std::optional<std::string> record(const ScenarioOptions& options, DiagnosticList& diagnostics);

}  // namespace gsg::cli::edit::play
