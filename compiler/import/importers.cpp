#include "compiler/import/importers.hpp"

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/import/gltf/import.hpp"
#include "compiler/import/scxml/scxml.hpp"
#include "compiler/import/yarn/project.hpp"
#include "compiler/import/yarn/yarn.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import {
namespace {

/// Gives an importer diagnostics of its own, so that it can tell its errors from earlier ones, and
/// drops its result if it reported any.
template <Importer Translate>
std::optional<Tree> unless_errors(Sources& sources, std::uint32_t file, const std::string& system,
                                  Diagnostics& diagnostics) {
  Diagnostics found(sources);
  std::optional<Tree> graph = Translate(sources, file, system, found);
  diagnostics.absorb(found);
  return found.has_errors() ? std::nullopt : std::move(graph);
}

/// Adapts the importer of a format that decides its own system.
template <auto Translate>
std::optional<Tree> with_own_system(Sources& sources, std::uint32_t file,
                                    const std::string& /*system*/, Diagnostics& diagnostics) {
  return Translate(sources, file, diagnostics);
}

}  // namespace

Importer find_importer(const std::string& path) {
  static const std::vector<std::pair<std::string_view, Importer>> by_extension{
      {".gltf", unless_errors<with_own_system<gltf::import_gltf>>},
      {".glb", unless_errors<with_own_system<gltf::import_gltf>>},
      {".scxml", unless_errors<with_own_system<scxml::import_scxml>>},
      {".yarn", unless_errors<yarn::import_script>},
      {".yarnproject", unless_errors<yarn::import_project>},
  };
  const std::string written = std::filesystem::path(path).extension().string();
  for (const auto& [extension, importer] : by_extension) {
    if (read::is_word(written, extension)) {
      return importer;
    }
  }
  return nullptr;
}

std::optional<Tree> read_or_import(Sources& sources, std::uint32_t file, const std::string& system,
                                   Diagnostics& diagnostics) {
  const Importer importer = find_importer(sources.files()[file].path);
  return importer != nullptr ? importer(sources, file, system, diagnostics)
                             : read_tree(sources, file, diagnostics);
}

bool is_yarn_script(const std::string& path) {
  return read::is_word(std::filesystem::path(path).extension().string(), ".yarn");
}

std::string find_project_of_script(const std::string& path, const FileReader& reader) {
  return is_yarn_script(path) ? yarn::find_project_of(path, reader) : "";
}

}  // namespace gsg::compiler::import
