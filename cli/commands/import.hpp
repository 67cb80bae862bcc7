#pragma once

#include <string>

#include "cli/console.hpp"

namespace gsg::cli {

struct ImportCommand {
  std::string file;
  /// Empty for standard output.
  std::string output;
  std::string system;
};

ExitStatus execute(const ImportCommand& command, const Console& console);

}  // namespace gsg::cli
