#include <algorithm>
#include <filesystem>

#include "compiler/driver/open.hpp"
#include "compiler/import/importers.hpp"
#include "gsg/compiler.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler {
namespace {

/// A graph whose `system` is misspelt should be reported, and not passed over. The nodes of a file
/// that a system includes have a `kind` and no `type`.
bool has_body_of_graph(const Tree& file) {
  const auto has_type = [](const Entry& node) { return node.value.find("type") != nullptr; };
  const Tree* nodes = file.find("nodes");
  const Tree* states = file.find("states");
  return (nodes != nullptr && std::ranges::any_of(nodes->entries, has_type)) ||
         (states != nullptr && states->is_mapping());
}

}  // namespace

FileKind classify_file(const std::string& path, const FileReader& reader) {
  const std::string extension = std::filesystem::path(path).extension().string();
  if (extension != ".yaml" && extension != ".yml" && extension != ".json") {
    const bool is_lone_script = import::is_yarn_script(path) && project_of(path, reader) == path;
    const bool is_graph = extension == ".scxml" || extension == ".yarnproject" || is_lone_script;
    return is_graph ? FileKind::Graph : FileKind::Other;
  }
  Sources sources(reader);
  Diagnostics unreported(sources);
  const std::optional<Tree> tree = open_tree(path, sources, unreported);
  if (!tree) {
    // Another tool's file may be in a dialect that we can't read, and is none of our business.
    const auto mentions = [&](std::string_view key) {
      return sources.files().empty() || sources.files().front().text.find(key) != std::string::npos;
    };
    return mentions("system") || mentions("extends") ? FileKind::Graph : FileKind::Other;
  }
  if (is_system_file(*tree, sources)) {
    return FileKind::System;
  }
  const bool is_graph = tree->find("system") != nullptr || tree->find("extends") != nullptr ||
                        has_body_of_graph(*tree);
  return is_graph ? FileKind::Graph : FileKind::Other;
}

}  // namespace gsg::compiler
