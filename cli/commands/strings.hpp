#pragma once

#include <string>

#include "cli/console.hpp"

namespace gsg::cli {

struct StringsCommand {
  std::string file;
};

ExitStatus execute(const StringsCommand& command, const Console& console);

}  // namespace gsg::cli
