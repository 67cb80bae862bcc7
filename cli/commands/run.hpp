#pragma once

#include "cli/console.hpp"
#include "cli/simulator/scenario_options.hpp"

namespace gsg::cli {

struct RunCommand {
  ScenarioOptions scenario;
  bool json = false;
};

ExitStatus execute(const RunCommand& command, const Console& console);

}  // namespace gsg::cli
