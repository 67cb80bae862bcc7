#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "gsg/compiler.hpp"

namespace gsg::cli {

struct CheckCommand {
  std::vector<std::string> files;
  compiler::CompileOptions compile;
  bool json = false;
  bool warnings_are_errors = false;
};

ExitStatus execute(const CheckCommand& command, const Console& console);

}  // namespace gsg::cli
