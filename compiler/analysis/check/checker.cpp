#include "compiler/analysis/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/name_index.hpp"

namespace gsg::compiler::checking {
namespace {

const Name* find_among(const Names& names, std::string_view name) {
  const auto found = names.find(name);
  return found == names.end() ? nullptr : &found->second;
}

}  // namespace

Checker::Checker(System system, Sources& files, Diagnostics& reports)
    : Analysis{.program = {.system = std::move(system)}},
      sources(files),
      diagnostics(reports),
      parser(files, reports),
      resolver(program, files, reports) {}

bool Checker::can_search(std::size_t names) const {
  constexpr std::size_t most_names_searched = 500'000;
  return diagnostics.wants_suggestions() && diagnostics.error_count() * names < most_names_searched;
}

void Checker::report_feature(std::string_view feature, std::string_view what, Span span) {
  report(codes::feature_off, span,
         fmt::format("{} needs the feature '{}', which is off in the system '{}'", what, feature,
                     program.system.id));
}

const Name* Analysis::find_name(const Unit& unit, std::string_view name) const {
  const Name* found = find_among(unit.names, name);
  if (found == nullptr && unit.blueprint->container != nullptr) {
    found = find_among(container_names, name);
  }
  return found != nullptr ? found : find_among(system_names, name);
}

std::vector<std::string_view> Checker::names_in(const Unit& unit,
                                                const std::vector<Meaning>& meanings) const {
  std::vector<std::string_view> visible;
  if (!can_search(unit.names.size() + container_names.size())) {
    return visible;
  }
  for (const Names* names : {&unit.names, &container_names, &system_names}) {
    for (const auto& [text, name] : *names) {
      if (std::ranges::count(meanings, name.meaning) > 0 && find_name(unit, text) == &name) {
        visible.push_back(text);
      }
    }
  }
  // A tie between suggestions must not depend on the order of a hash table.
  std::ranges::sort(visible);
  return visible;
}

void Checker::add_name(Unit& unit, std::string_view name, Name meaning, Span span) {
  // A used file may be written for a smaller system, which has fewer variables.
  const Name* taken =
      unit.blueprint->is_used_file ? find_among(unit.names, name) : find_name(unit, name);
  if (taken == nullptr) {
    meaning.declaration = span;
    unit.names.emplace(name, meaning);
    note_use(*this, meaning, name, span);
    return;
  }
  std::string owner = "a variable";
  if (taken->meaning == Meaning::Node) {
    owner =
        fmt::format("the node on line {}", sources.position(program.nodes[taken->index].span).line);
  } else if (taken == find_among(system_names, name)) {
    owner = fmt::format("a variable of the system '{}'", program.system.id);
  }
  report(codes::name_taken, span,
         fmt::format("'{}' is already the name of {}; rename one of them", name, owner));
}

NodeId Checker::add_node(Node node, Draft draft) {
  const auto id = static_cast<NodeId>(program.nodes.size());
  node.graph = draft.place.unit->graph;
  draft.place.node = id;
  draft.is_read.resize(node.inputs.size());
  program.nodes.push_back(std::move(node));
  drafts.push_back(std::move(draft));
  return id;
}

RowFinder Checker::row_finder() const {
  return [this](std::uint32_t table, std::string_view row) -> std::optional<std::uint32_t> {
    const auto found = rows[table].find(row);
    return found == rows[table].end() ? std::nullopt : std::optional(found->second);
  };
}

}  // namespace gsg::compiler::checking
