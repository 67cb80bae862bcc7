#pragma once

#include <string>

#include "cli/console.hpp"

namespace gsg::cli {

struct NodesCommand {
  /// If this stands alone and is no system, it is the word.
  std::string system;
  std::string word;
};

ExitStatus execute(const NodesCommand& command, const Console& console);

}  // namespace gsg::cli
