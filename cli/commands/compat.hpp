#pragma once

#include <string>

#include "cli/console.hpp"

namespace gsg::cli {

struct CompatCommand {
  std::string older;
  std::string newer;
  std::string system;
};

ExitStatus execute(const CompatCommand& command, const Console& console);

}  // namespace gsg::cli
