#include "compiler/analysis/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/name_index.hpp"

namespace gsg::compiler::checking {

Checker::Checker(System system, Sources& files, Diagnostics& reports)
    : Analysis{.program = {.system = std::move(system)}},
      sources(files),
      diagnostics(reports),
      parser(files, reports),
      resolver(program, files, reports) {
  static const Blueprint no_graph;
  system_unit->blueprint = &no_graph;
}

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
  const Name* found = unit.names.find(name);
  if (found == nullptr && unit.outer != nullptr) {
    return find_name(*unit.outer, name);
  }
  if (found == nullptr && unit.blueprint->container != nullptr) {
    found = container_unit->names.find(name);
  }
  return found != nullptr ? found : system_unit->names.find(name);
}

const Name* Analysis::find_name(const Place& place, std::string_view name) const {
  const NodeId innermost = place.let != none && let_names.contains(name) ? place.let : none;
  for (NodeId id = innermost; id != none; id = drafts[id].place.let) {
    if (const Let& let = lets.at(id); let.name == name) {
      return &let.meaning;
    }
  }
  return find_name(*place.unit, name);
}

std::vector<std::string_view> Checker::names_in(const Unit& unit,
                                                const std::vector<Meaning>& meanings) const {
  std::vector<std::string_view> visible;
  const Unit& graph = unit.outer != nullptr ? *unit.outer : unit;
  if (!can_search(graph.names.size() + container_unit->names.size())) {
    return visible;
  }
  for (const Unit* holder :
       std::set<const Unit*>{&unit, &graph, container_unit.get(), system_unit.get()}) {
    for (const auto& [text, name] : holder->names) {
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
  const bool may_hide = unit.blueprint->is_used_file || unit.function != none;
  const Name* taken = may_hide ? unit.names.find(name) : find_name(unit, name);
  if (taken == nullptr) {
    meaning.declaration = span;
    unit.names.emplace(name, meaning);
    note_use(*this, meaning, name, span);
    return;
  }
  std::string owner = taken->meaning == Meaning::Constant ? "a constant" : "a variable";
  if (taken->meaning == Meaning::Variable &&
      program.variables[taken->index].keeping == Keeping::Shared) {
    owner = "a shared variable";
  }
  if (taken->meaning == Meaning::Node) {
    owner =
        fmt::format("the node on line {}", sources.position(program.nodes[taken->index].span).line);
  } else if (taken == system_unit->names.find(name)) {
    owner += fmt::format(" of the system '{}'", program.system.id);
  }
  report(codes::name_taken, span,
         fmt::format("'{}' is already the name of {}; rename one of them", name, owner));
}

NodeId Checker::add_node(Node node, Draft draft) {
  const auto id = static_cast<NodeId>(program.nodes.size());
  node.graph = draft.place.unit->graph;
  node.function = draft.place.unit->function;
  node.activation = draft.place.activation();
  if (node.kind == NodeKind::OnEvent) {
    // Its outputs have their types from the start.
    draft.is_defined = true;
    draft.place.hearer = id;
  }
  draft.place.node = id;
  draft.place.position = id + 1;
  draft.is_read.resize(node.inputs.size());
  program.nodes.push_back(std::move(node));
  drafts.push_back(std::move(draft));
  return id;
}

}  // namespace gsg::compiler::checking
