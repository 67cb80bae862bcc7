#pragma once

// JSON Schemas (draft 7) with which an editor completes and checks our files. In their trees a
// scalar is text if it is `quoted`, and otherwise whatever it looks like.

#include <optional>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

struct GraphSchema {
  /// Nothing after an error.
  std::optional<Tree> schema;
  std::vector<Diagnostic> diagnostics;
};

/// `system` is a built-in name, or the path of a system or graph.
GraphSchema graph_schema(const std::string& system, const FileReader& reader = read_from_disk);
Tree system_schema();
Tree scenario_schema();

}  // namespace gsg::compiler
