#include "compiler/base/embedded_files.hpp"

#include <algorithm>
#include <cassert>

namespace gsg::compiler {

std::span<const EmbeddedFile> embedded_files() {
  static const EmbeddedFile files[] = {
#include "embedded_files.inc"
  };
  return files;
}

std::string_view embedded_text(std::string_view path) {
  const auto files = embedded_files();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  assert(found != files.end());
  return found->text;
}

}  // namespace gsg::compiler
