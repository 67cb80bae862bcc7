#pragma once

#include <string>

#include "cli/console.hpp"

namespace gsg::cli {

struct EditCommand {
  /// A file or a folder.
  std::string path = ".";
  bool no_browser = false;
};

/// Serves the editor until the process is ended.
ExitStatus execute(const EditCommand& command, const Console& console);

}  // namespace gsg::cli
