#include "compiler/import/importers.hpp"

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/import/gltf/import.hpp"
#include "compiler/import/scxml/scxml.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import {
namespace {

/// Gives an importer diagnostics of its own, so that it can tell its errors from earlier ones, and
/// drops its result if it reported any.
template <Importer Translate>
std::optional<Tree> unless_errors(const Sources& sources, std::uint32_t file,
                                  Diagnostics& diagnostics) {
  Diagnostics found(sources);
  std::optional<Tree> graph = Translate(sources, file, found);
  diagnostics.absorb(found);
  return found.has_errors() ? std::nullopt : std::move(graph);
}

}  // namespace

Importer find_importer(const std::string& path) {
  static const std::vector<std::pair<std::string_view, Importer>> by_extension{
      {".gltf", unless_errors<gltf::import_gltf>},
      {".glb", unless_errors<gltf::import_gltf>},
      {".scxml", unless_errors<scxml::import_scxml>},
  };
  const std::string written = std::filesystem::path(path).extension().string();
  for (const auto& [extension, importer] : by_extension) {
    if (read::is_word(written, extension)) {
      return importer;
    }
  }
  return nullptr;
}

}  // namespace gsg::compiler::import
