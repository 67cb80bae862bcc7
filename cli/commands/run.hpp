#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/crowd/crowd.hpp"
#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

struct RunCommand {
  ScenarioOptions scenario;
  CrowdOptions crowd;
  bool json = false;
  /// If there are any, the trace only shows what concerns them.
  std::vector<std::string> traced_names;
  bool watch = false;
  /// The number of random runs to play.
  std::optional<std::uint64_t> explore;
  /// Plays it as a game. That is the default on a terminal for a graph with text for the player.
  bool play = false;
  bool records = false;
};

ExitStatus execute(const RunCommand& command, const Console& console);

}  // namespace gsg::cli
