#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"

namespace gsg::cli {

struct StringsCommand {
  std::vector<std::string> paths;
  /// The XLIFF file to write or update. Without one, JSON is printed.
  std::string output;
  std::string language;
  /// A translation whose texts fill the empty targets.
  std::string earlier_translation;
  std::string system;
};

ExitStatus execute(const StringsCommand& command, const Console& console);

}  // namespace gsg::cli
