#include "compiler/driver/open.hpp"

#include "compiler/analysis/check/variants.hpp"
#include "compiler/import/importers.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/type.hpp"
#include "gsg/codes.hpp"

namespace gsg::compiler {

std::optional<std::uint32_t> open_source(const std::string& path, Sources& sources,
                                         Diagnostics& diagnostics) {
  const std::optional<std::uint32_t> file = sources.open(path);
  if (!file) {
    diagnostics.report(unreadable_file, {.file = none},
                       "can't read '" + path + "'; check that it exists and is a file");
    return std::nullopt;
  }
  if (looks_like_bytecode(sources.files()[*file].text)) {
    diagnostics.report(unreadable_file, {.file = none},
                       "'" + path + "' is bytecode; give the graph that it was compiled from");
    return std::nullopt;
  }
  return file;
}

std::optional<Tree> open_tree(const std::string& path, Sources& sources, Diagnostics& diagnostics,
                              const std::string& system) {
  const std::optional<std::uint32_t> file = open_source(path, sources, diagnostics);
  if (!file) {
    return std::nullopt;
  }
  return import::read_or_import(sources, *file, system, diagnostics);
}

bool is_system_file(const Tree& tree, Sources& sources) {
  if (tree.find("system") != nullptr ||
      (tree.find("extends") == nullptr && tree.find("topology") == nullptr)) {
    return false;
  }
  // Whichever it is taken for, reading it as that reports what is wrong with `extends`.
  Diagnostics unreported(sources);
  std::deque<Tree> extended;
  const auto lineage = checking::trace_lineage(tree, extended, sources, unreported);
  return !lineage || lineage->base->find("system") == nullptr;
}

std::optional<System> find_named_system(const std::string& name, Sources& sources,
                                        Diagnostics& diagnostics) {
  if (auto built_in = load_built_in_system(name, sources, diagnostics)) {
    return built_in;
  }
  const std::optional<Tree> tree = open_tree(name, sources, diagnostics);
  if (!tree) {
    return std::nullopt;
  }
  if (is_system_file(*tree, sources)) {
    return load_system_file(tree->span.file, sources, diagnostics);
  }
  std::deque<Tree> extended;
  const auto lineage = checking::trace_lineage(*tree, extended, sources, diagnostics);
  const Tree* reference = lineage ? lineage->base->find("system") : nullptr;
  return reference != nullptr ? load_system(*reference, sources, diagnostics)
                              : load_system_file(tree->span.file, sources, diagnostics);
}

}  // namespace gsg::compiler
