#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "gsg/compiler.hpp"

namespace gsg::cli {

struct CompileCommand {
  std::vector<std::string> files;
  /// A file, or a folder; empty for beside each graph.
  std::string output;
  std::string depfile;
  std::string header;
  /// The C++ source for the native code of all the graphs.
  std::string native;
  /// Of the header; empty for one that is named after the graph.
  std::string name_space;
  compiler::CompileOptions compile;
  bool compiles_created = false;
  bool warnings_are_errors = false;
  unsigned threads = 1;
};

ExitStatus execute(const CompileCommand& command, const Console& console);

}  // namespace gsg::cli
