#include "compiler/import/scxml/chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/import/scxml/codes.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::scxml {
namespace {

void add_chart_state(Chart& chart, const XmlElement& element, StateIndex parent) {
  const auto index = static_cast<StateIndex>(chart.states.size());
  const std::uint32_t depth = parent == none ? 0 : chart.states[parent].depth + 1;
  chart.states.push_back({&element, std::string(element.value("id")), parent, depth});
  if (parent != none) {
    chart.states[parent].children.push_back(index);
  }
  for (const XmlElement& child : element.children) {
    if (child.name == "state" || child.name == "parallel" || child.name == "final" ||
        child.name == "history") {
      add_chart_state(chart, child, index);
    }
  }
}

}  // namespace

Chart::Chart(const XmlElement& root, Diagnostics& diagnostics) {
  add_chart_state(*this, root, none);
  for (StateIndex index = 1; index < states.size(); ++index) {
    if (const Attribute* id = states[index].element->find("id")) {
      check_name(id->value, id->span, diagnostics);
      if (!ids.emplace(id->value, index).second) {
        diagnostics.report(codes::invalid_chart, id->span,
                           fmt::format("another state has the id '{}'; rename one", id->value));
      }
    }
  }
  states.front().id = "Main";
  int unnamed = 0;
  for (ChartState& state : states) {
    while (state.id.empty()) {
      const std::string id = fmt::format("{}_{}", state.element->name, ++unnamed);
      state.id = ids.contains(id) ? "" : id;
    }
  }
}

StateIndex Chart::common_ancestor(StateIndex first, StateIndex second) const {
  while (first != second) {
    // A state comes after all its ancestors, so the later is no ancestor of the earlier.
    StateIndex& later = first > second ? first : second;
    later = states[later].parent;
  }
  return first;
}

std::string Chart::path_within(StateIndex ancestor, StateIndex state) const {
  std::string path = states[state].id;
  for (state = states[state].parent; state != ancestor; state = states[state].parent) {
    path.insert(0, states[state].id + "/");
  }
  return path;
}

std::string Chart::path_from(StateIndex source, StateIndex target) const {
  // Ids are unique, so looking outward can find no other state first.
  const std::string path = path_within(common_ancestor(source, states[target].parent), target);
  const bool looks_whole = path.starts_with(states.front().id + "/");
  return looks_whole ? path_within(none, target) : path;
}

std::string Chart::explain_unknown(const std::string& id, const Diagnostics& diagnostics) const {
  std::vector<std::string_view> known;
  if (diagnostics.wants_suggestions()) {
    for (const auto& [each, index] : ids) {
      known.push_back(each);
    }
  }
  return fmt::format("no state has the id '{}'{}", id, suggest(id, known));
}

void check_name(const std::string& name, Span span, Diagnostics& diagnostics) {
  if (is_annotation({.key = name})) {
    diagnostics.report(codes::untranslatable, span,
                       fmt::format("a graph keeps the name '{}' for notes; rename this", name));
  }
}

}  // namespace gsg::compiler::import::scxml
