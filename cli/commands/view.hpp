#pragma once

#include <string>

#include "cli/console.hpp"
#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

struct ViewCommand {
  /// Its `file` is the graph. The rest says what a page replays.
  ScenarioOptions scenario;
  std::string output;
};

ExitStatus execute(const ViewCommand& command, const Console& console);

}  // namespace gsg::cli
