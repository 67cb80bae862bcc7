#include "compiler/driver/open.hpp"

#include "compiler/import/importers.hpp"
#include "compiler/model/type.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler {

std::optional<Tree> open_tree(const std::string& path, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<std::uint32_t> file = sources.open(path);
  if (!file) {
    diagnostics.report(unreadable_file, {.file = none},
                       "can't read '" + path + "'; check that it exists and is a file");
    return std::nullopt;
  }
  const import::Importer importer = import::find_importer(path);
  return (importer != nullptr ? importer : read_tree)(sources, *file, diagnostics);
}

bool is_system_file(const Tree& tree) {
  return tree.find("system") == nullptr &&
         (tree.find("extends") != nullptr || tree.find("topology") != nullptr);
}

}  // namespace gsg::compiler
