#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/edit/play/live_scenario.hpp"

namespace gsg::cli::edit::play {

/// A step that a person asked for.
struct GivenInput {
  /// The ticks that came before it.
  std::uint64_t tick = 0;
  PlainValue step;
  std::size_t moment = 0;
};

struct Script {
  std::vector<GivenInput> inputs;
  std::uint64_t ticks = 0;
  /// The instance whose variables and states are expected.
  gsg_id watched = first_instance;
};

/// Writes a scenario for the graph's own folder. It plays the script from the start, on the text as
/// it is now, and expects what comes of that. So the scenario passes even if the run began before
/// an edit. Gives nothing after an error, as when an edit has removed an event that was sent.
std::optional<std::string> write_scenario(Setup setup, const Script& script,
                                          DiagnosticList& diagnostics);

}  // namespace gsg::cli::edit::play
