#include "compiler/import/importers.hpp"

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/import/gltf/import.hpp"
#include "compiler/import/scxml/scxml.hpp"
#include "compiler/read/scalars.hpp"

namespace gsg::compiler::import {

Importer find_importer(const std::string& path) {
  static const std::vector<std::pair<std::string_view, Importer>> by_extension{
      {".gltf", gltf::import_gltf},
      {".glb", gltf::import_gltf},
      {".scxml", scxml::import_scxml},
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
