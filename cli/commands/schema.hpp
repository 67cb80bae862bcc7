#pragma once

#include <string>

#include "cli/console.hpp"

namespace gsg::cli {

struct SchemaCommand {
  std::string system;
  /// "graph", "system" or "scenario".
  std::string file_kind = "graph";
  /// Empty for standard output.
  std::string output;
};

ExitStatus execute(const SchemaCommand& command, const Console& console);

}  // namespace gsg::cli
