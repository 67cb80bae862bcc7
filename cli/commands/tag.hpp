#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"

namespace gsg::cli {

struct TagCommand {
  std::vector<std::string> paths;
};

ExitStatus execute(const TagCommand& command, const Console& console);

}  // namespace gsg::cli
