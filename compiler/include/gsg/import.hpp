#pragma once

#include <string>

#include "gsg/compiler.hpp"

namespace gsg::compiler {

/// Whether the extension is that of a format which is translated: .gltf, .glb or .scxml.
bool is_importable(const std::string& path);

struct Import {
  /// What `check_file` says of the original.
  Compilation checked;
  /// The same graph in our own language; empty after an error.
  std::string yaml;
};

Import import_file(const std::string& path, const CompileOptions& options = {});

}  // namespace gsg::compiler
