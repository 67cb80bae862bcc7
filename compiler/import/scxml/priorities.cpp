#include "compiler/import/scxml/priorities.hpp"

#include <algorithm>

namespace gsg::compiler::import::scxml {
namespace {

/// Depths that sum up the transitions of some states.
struct Reach {
  std::uint32_t shallowest_source = none;
  std::uint32_t deepest_source = 0;
  /// Of the states that they may exit up to.
  std::uint32_t shallowest_domain = none;

  void include(const Reach& other) {
    shallowest_source = std::min(shallowest_source, other.shallowest_source);
    deepest_source = std::max(deepest_source, other.deepest_source);
    shallowest_domain = std::min(shallowest_domain, other.shallowest_domain);
  }
};

Reach reach_of(const Chart& chart, StateIndex source, const XmlElement& transition) {
  const std::uint32_t depth = chart.states[source].depth;
  Reach reach{depth, depth};
  for (const std::string& id : words_of(transition.value("target"))) {
    const auto target = chart.ids.find(id);
    if (target == chart.ids.end()) {
      continue;
    }
    StateIndex domain =
        chart.common_ancestor(chart.states[source].parent, chart.states[target->second].parent);
    while (chart.states[domain].is("parallel")) {
      domain = chart.states[domain].parent;
    }
    reach.shallowest_domain = std::min(reach.shallowest_domain, chart.states[domain].depth);
  }
  return reach;
}

struct Prioritiser {
  const Chart& chart;
  /// For each state, its own transitions and those within it.
  std::vector<Reach> reaches;
  std::vector<int> priorities;

  /// Gives the highest priority within the state. None is lower than an ancestor's, since the
  /// transition of a descendant wins.
  int assign(StateIndex index, int lowest) {
    const ChartState& state = chart.states[index];
    const auto leaves = [&](StateIndex region) {
      return reaches[region].shallowest_domain < state.depth;
    };
    const bool can_clash = state.is("parallel") && std::ranges::any_of(state.children, leaves);
    priorities[index] = lowest;
    int highest = lowest;
    Reach later;
    std::for_each(state.children.rbegin(), state.children.rend(), [&](StateIndex child) {
      const bool would_lose = later.deepest_source > reaches[child].shallowest_source;
      const int floor = can_clash ? highest + static_cast<int>(would_lose) : lowest;
      highest = std::max(highest, assign(child, floor));
      later.include(reaches[child]);
    });
    return highest;
  }
};

}  // namespace

std::vector<int> find_priorities(const Chart& chart) {
  const std::size_t count = chart.states.size();
  Prioritiser prioritiser{chart, std::vector<Reach>(count), std::vector<int>(count)};
  for (auto index = static_cast<StateIndex>(count - 1); index > 0; --index) {
    const ChartState& state = chart.states[index];
    Reach& reach = prioritiser.reaches[index];
    if (!state.is("history")) {
      for (const XmlElement* transition : state.element->children_named("transition")) {
        reach.include(reach_of(chart, index, *transition));
      }
    }
    prioritiser.reaches[state.parent].include(reach);
  }
  prioritiser.assign(0, 0);
  return std::move(prioritiser.priorities);
}

}  // namespace gsg::compiler::import::scxml
