#pragma once

// Text files that the build compiles into the library: every `*.yaml` under `compiler/`, and
// the few others that its CMakeLists.txt names.

#include <span>
#include <string_view>

namespace gsg::compiler {

struct EmbeddedFile {
  /// Relative to `compiler/`, such as "systems/flow.yaml".
  std::string_view path;
  std::string_view text;
};

/// Sorted by path.
std::span<const EmbeddedFile> embedded_files();

/// The file must exist.
std::string_view embedded_text(std::string_view path);

}  // namespace gsg::compiler
