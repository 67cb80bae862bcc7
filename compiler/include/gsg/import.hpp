#pragma once

#include <string>

#include "gsg/compiler.hpp"

namespace gsg::compiler {

/// Whether the extension is that of a format which is translated: .gltf, .glb, .scxml, .yarn or
/// .yarnproject.
bool is_importable(const std::string& path);

/// The file to check in order to find the mistakes of this one: the project that includes a Yarn
/// script, since its scripts share their variables and nodes, and otherwise the file itself.
std::string project_of(const std::string& path, const FileReader& reader = read_from_disk);

struct Import {
  /// What `check_file` says of the original.
  Compilation checked;
  /// The same graph in our own language; empty after an error.
  std::string yaml;
};

/// `output` is the path that the YAML is to have, from which any paths in it start.
Import import_file(const std::string& path, const CompileOptions& options = {},
                   const std::string& output = "");

}  // namespace gsg::compiler
