#include "compiler/analysis/check/detours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/base/digraph.hpp"

namespace gsg::compiler::checking {
namespace {

/// A Detour cancels all else in its graph, and only its own list goes on when it comes back. So no
/// other list may be waiting for that one.
struct WayBack {
  /// The nearest node around, or the node itself, that another list would be waiting for.
  NodeId awaited = none;
  /// Something runs when the node has finished.
  bool is_followed = false;
};

std::vector<bool> find_triggered_nodes(const CheckedProgram& program) {
  std::vector<bool> is_triggered(program.nodes.size());
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      if (step.kind != StepKind::Inline && step.node != none) {
        is_triggered[step.node] = true;
      }
    }
  }
  return is_triggered;
}

/// A node comes before its inline nodes, so one pass finds them all.
std::vector<WayBack> find_ways_back(const CheckedProgram& program) {
  const std::vector<bool> is_triggered = find_triggered_nodes(program);
  std::vector<WayBack> ways(program.nodes.size());
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const StepListId parent = program.nodes[id].parent;
    if (parent == none || program.step_lists[parent].owner == none) {
      continue;
    }
    const StepList& list = program.step_lists[parent];
    WayBack& way = ways[id] = ways[list.owner];
    const bool is_last = !list.steps.empty() && list.steps.back().kind == StepKind::Inline &&
                         list.steps.back().node == id;
    way.is_followed = way.is_followed || !is_last || list.role != ListRole::Final;
    if (list.role != ListRole::Final && list.role != ListRole::Body) {
      way.awaited = list.owner;
    } else if (is_triggered[id] && way.is_followed) {
      way.awaited = id;
    }
  }
  return ways;
}

void check_place_of_detour(Checker& checker, const Node& detour, const WayBack& way) {
  const CheckedProgram& program = checker.program;
  if (program.graphs[detour.graph].use != none) {
    checker.report(codes::misplaced_detour, detour.span,
                   "a graph that is used as a node can't have a Detour; detour to this graph too");
  } else if (way.awaited != none) {
    const Node& around = program.nodes[way.awaited];
    const auto runs_aside = [&](StepListId list) {
      const ListRole role = program.step_lists[list].role;
      return role != ListRole::Final && role != ListRole::Body;
    };
    checker.report(
        codes::misplaced_detour, detour.span,
        fmt::format("a Detour cancels all else in its graph, so it can't come back into '{}', {}",
                    around.name,
                    std::ranges::any_of(all_triggers(around), runs_aside)
                        ? "whose steps run beside others; use the graph as a node there"
                        : "which a list waits for and a step also triggers; write that node "
                          "under 'nodes'"));
  }
}

struct DetourMap {
  /// For each graph, those that its Detours name, and where.
  Digraph targets;
  std::vector<std::vector<Span>> spans;
  std::vector<bool> has_computed_detour;
};

/// Says whether there are any.
bool report_detour_cycles(Checker& checker, const DetourMap& map) {
  const auto cycles = find_cycles(map.targets, strong_components(map.targets));
  for (const std::vector<GraphId>& cycle : cycles) {
    std::string path;
    for (const GraphId graph : cycle) {
      path += checker.program.graphs[graph].name + " -> ";
    }
    const std::vector<GraphId>& targets = map.targets[cycle.back()];
    const auto closing = std::ranges::find(targets, cycle.front()) - targets.begin();
    checker.report(codes::detour_cycle, map.spans[cycle.back()][closing],
                   fmt::format("a detour can't lead back to itself: {}{}; make one of them a jump",
                               path, checker.program.graphs[cycle.front()].name));
  }
  return !cycles.empty();
}

/// A computed Detour can start any graph that leads to no computed Detour, so it has no cycle
/// either.
void measure_detours(std::vector<Graph>& graphs, const DetourMap& map) {
  const std::vector<GraphId> order = dependencies_first(map.targets);
  const bool any_is_computed = std::ranges::count(map.has_computed_detour, true) > 0;
  std::uint32_t below_computed = 0;
  for (const bool is_second_pass : {false, true}) {
    for (const GraphId id : order) {
      Graph& graph = graphs[id];
      graph.leads_to_computed_detour = map.has_computed_detour[id];
      graph.detour_depth = map.has_computed_detour[id] ? below_computed + 1 : 0;
      for (const GraphId target : map.targets[id]) {
        graphs[target].is_detoured_to = true;
        graph.leads_to_computed_detour |= graphs[target].leads_to_computed_detour;
        graph.detour_depth = std::max(graph.detour_depth, graphs[target].detour_depth + 1);
      }
      if (!is_second_pass && !graph.leads_to_computed_detour && graph.use == none) {
        graph.is_detoured_to |= any_is_computed;
        below_computed = std::max(below_computed, graph.detour_depth);
      }
    }
  }
}

}  // namespace

void read_visit_counters(Checker& checker) {
  for (Unit& unit : checker.units) {
    const bool is_started = unit.function == none && unit.blueprint->container != nullptr &&
                            checker.program.graphs[unit.graph].element == unit.element;
    const Tree* name = is_started ? unit.blueprint->body->find("visits") : nullptr;
    PlaceScope scope(checker, {.unit = &unit});
    if (read_name(name, "visits", checker.diagnostics).empty() || !scope.names_variable(*name)) {
      continue;
    }
    const VariableId counter = scope.assigned_variable(name->text, name->span);
    if (counter != none && checker.program.variables[counter].type != int_type) {
      checker.report(codes::bad_setting, name->span,
                     fmt::format("'{}' must be an int, to count visits", name->text));
    } else if (checker.program.system.topology != Topology::Flow) {
      checker.report(codes::wrong_topology, name->span, "only a flow graph counts its visits");
    } else {
      checker.program.graphs[unit.graph].visits = counter;
    }
  }
}

void plan_detours(Checker& checker) {
  CheckedProgram& program = checker.program;
  if (std::ranges::count(program.nodes, NodeKind::Detour, &Node::kind) == 0) {
    return;
  }
  const std::vector<WayBack> ways = find_ways_back(program);
  const std::size_t count = program.graphs.size();
  DetourMap map{Digraph(count), std::vector<std::vector<Span>>(count), std::vector<bool>(count)};
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    if (node.kind != NodeKind::Detour) {
      continue;
    }
    check_place_of_detour(checker, node, ways[id]);
    if (node.target == none) {
      map.has_computed_detour[node.graph] = true;
    } else {
      map.targets[node.graph].push_back(node.target);
      map.spans[node.graph].push_back(node.span);
    }
  }
  if (report_detour_cycles(checker, map)) {
    return;
  }
  measure_detours(program.graphs, map);
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    Node& node = program.nodes[id];
    if (node.kind == NodeKind::Stop && program.graphs[node.graph].is_detoured_to) {
      node.kind = checker.drafts[id].form->kind;
    }
  }
}

}  // namespace gsg::compiler::checking
