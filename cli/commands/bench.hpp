#pragma once

#include <string>

#include "cli/console.hpp"
#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

struct BenchCommand {
  ScenarioOptions scenario;
  bool json = false;
  /// A file that holds what an earlier run printed with `json`.
  std::string baseline;
};

ExitStatus execute(const BenchCommand& command, const Console& console);

}  // namespace gsg::cli
