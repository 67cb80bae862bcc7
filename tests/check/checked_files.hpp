#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/analysis/check/check.hpp"
#include "tests/read/memory_files.hpp"

namespace gsg::compiler {

struct CheckedFiles : MemoryFiles {
  std::optional<CheckedProgram> try_check(const std::string& graph,
                                          const std::string& translation = "",
                                          const std::string& path = "graph.yaml") {
    const Tree tree = read(graph, path).value();
    const std::optional<translating::Translation> texts =
        translation.empty()
            ? std::nullopt
            : translating::read_translation(sources, sources.add_built_in("fr.yaml", translation),
                                            diagnostics);
    return check(tree, sources, {.translation = texts ? &*texts : nullptr}, diagnostics);
  }

  /// Throws the reports, if there are any.
  CheckedProgram checked(const std::string& graph, const std::string& translation = "",
                         const std::string& path = "graph.yaml") {
    std::optional<CheckedProgram> program = try_check(graph, translation, path);
    if (!program || !reports().empty()) {
      throw std::runtime_error(reports());
    }
    return std::move(*program);
  }

  /// Each report's line and code, as in "3 G12".
  std::vector<std::string> mistakes(const std::string& graph, const std::string& translation = "") {
    try_check(graph, translation);
    std::vector<std::string> found;
    for (const Diagnostic& report : diagnostics.sorted()) {
      found.push_back(std::to_string(report.position.line) + " G" +
                      std::to_string(report.code.number));
    }
    return found;
  }
};

inline CheckedProgram checked(const std::string& graph) {
  return CheckedFiles().checked(graph);
}

inline std::vector<std::string> mistakes(const std::string& graph) {
  return CheckedFiles().mistakes(graph);
}

inline const Node& node_named(const CheckedProgram& program, std::string_view name) {
  const auto found = std::ranges::find(program.nodes, name, &Node::name);
  return program.nodes.at(found - program.nodes.begin());
}

/// One member of each item, such as the names of the nodes.
template <typename Item>
std::vector<std::string> each(const std::vector<Item>& items, std::string Item::* member) {
  std::vector<std::string> values;
  values.reserve(items.size());
  for (const Item& item : items) {
    values.push_back(item.*member);
  }
  return values;
}

}  // namespace gsg::compiler
