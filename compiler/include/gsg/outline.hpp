#pragma once

// All that a visual editor shows of a file: its cards, fields, wires, states, declarations, tables,
// problems and palette.

#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

struct FileOutline {
  /// The `Outline` of cli/edit/page/src/protocol/outline.ts, in the form that ports.ts there reads.
  std::string json;
  /// False if the file is no graph, can't be read as one, or has a system that can't be loaded.
  bool has_graphs = false;
  std::vector<Diagnostic> diagnostics;
  /// The files of the graphs that it uses, creates or extends.
  std::vector<std::string> linked_files;
};

/// Gives all that can be understood of a file, whatever mistakes it has, without compiling it.
/// `more` is what the caller has found wrong with it, such as the mistakes of a scenario.
FileOutline outline_file(const std::string& path, const FileReader& reader = read_from_disk,
                         const std::vector<Diagnostic>& more = {});

}  // namespace gsg::compiler
