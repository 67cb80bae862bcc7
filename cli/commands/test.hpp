#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/simulator/program.hpp"

namespace gsg::cli {

struct TestCommand {
  std::vector<std::string> paths;
  std::string junit;
  bool coverage = false;
  std::string lcov;
  LoadOptions load;
};

ExitStatus execute(const TestCommand& command, const Console& console);

}  // namespace gsg::cli
