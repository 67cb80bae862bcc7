#include "compiler/analysis/check/waits.hpp"

#include <algorithm>

#include "compiler/base/digraph.hpp"

namespace gsg::compiler::checking {
namespace {

/// For each node, the lists in which a step starts it without fail.
Digraph certain_starts(const CheckedProgram& program) {
  Digraph starts(program.nodes.size());
  for (StepListId list = 0; list < program.step_lists.size(); ++list) {
    for (const Step& step : program.step_lists[list].steps) {
      if (step.node != none && step.pin == 0 && is_ungated(program.nodes[step.node])) {
        starts[step.node].push_back(list);
      }
      if (step.kind == StepKind::Inline && program.nodes[step.node].can_fail) {
        break;
      }
    }
  }
  return starts;
}

/// For each node, whether every way on from it reaches the end of its graph.
std::vector<bool> find_certain_returns(const CheckedProgram& program) {
  const Digraph starts = certain_starts(program);
  std::vector<bool> returns(program.nodes.size());
  std::vector<std::size_t> open_exits(program.nodes.size());
  std::vector<bool> is_open_exit(program.step_lists.size());
  std::vector<NodeId> found;
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    for (const StepListId list : certain_exits(program, program.nodes[id])) {
      is_open_exit[list] = true;
      ++open_exits[id];
    }
    if (program.nodes[id].traits.ends_graph) {
      found.push_back(id);
    }
  }
  while (!found.empty()) {
    const NodeId id = found.back();
    found.pop_back();
    returns[id] = true;
    for (const StepListId list : starts[id]) {
      const NodeId owner = program.step_lists[list].owner;
      if (is_open_exit[list] && --open_exits[owner] == 0) {
        found.push_back(owner);
      }
      is_open_exit[list] = false;
    }
  }
  return returns;
}

/// For each graph, whether it is sure to return in the call that starts it, if nothing in it waits.
std::vector<bool> find_prompt_graphs(const CheckedProgram& program) {
  std::vector<bool> is_prompt(program.graphs.size());
  if (program.graphs.empty() || program.graphs.back().use == none) {
    return is_prompt;
  }
  const std::vector<bool> returns = find_certain_returns(program);
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    if (node.kind == NodeKind::OnStart && is_ungated(node) && returns[id]) {
      is_prompt[node.graph] = true;
    }
  }
  if (program.system.features.fan_out) {
    return is_prompt;
  }
  // Here a bare id never comes back, so it may leave the way that leads to the Return.
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      if (step.kind == StepKind::Bare && !returns[step.node]) {
        is_prompt[program.nodes[step.node].graph] = false;
      }
    }
  }
  return is_prompt;
}

std::vector<bool> find_waiting_chains(const CheckedProgram& program) {
  Digraph leads_here(program.nodes.size());
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      const bool is_chained = step.kind == StepKind::Inline || step.kind == StepKind::Bare;
      if (is_chained && list.owner != none && list.role != ListRole::Spawned) {
        leads_here[step.node].push_back(list.owner);
      }
    }
  }
  std::vector<bool> waits(program.nodes.size());
  std::vector<NodeId> found;
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    if (program.nodes[id].can_wait) {
      waits[id] = true;
      found.push_back(id);
    }
  }
  while (!found.empty()) {
    const NodeId id = found.back();
    found.pop_back();
    for (const NodeId earlier : leads_here[id]) {
      if (!waits[earlier]) {
        waits[earlier] = true;
        found.push_back(earlier);
      }
    }
  }
  return waits;
}

}  // namespace

bool is_ungated(const Node& node) {
  return node.when == none && !node.once;
}

bool starts_node(const Step& step, const Node& node) {
  if (step.kind == StepKind::Inline || step.pin == 0) {
    return true;
  }
  const std::string& pin = node.pins[step.pin];
  return node.kind == NodeKind::All ? pin != "Reset" : pin == "Restart";
}

std::vector<StepListId> certain_exits(const CheckedProgram& program, const Node& node) {
  const auto is_offered = [](const Item& item) { return item.when == none && !item.once; };
  const bool may_offer_nothing =
      !node.items.empty() && std::ranges::none_of(node.items, is_offered);
  if (node.traits.exits == Exits::Uncertain ||
      (node.traits.exits == Exits::OfferedItem && may_offer_nothing)) {
    return {};
  }
  std::vector<StepListId> exits = all_triggers(node);
  std::erase_if(exits,
                [&](StepListId list) { return program.step_lists[list].role != ListRole::Final; });
  return exits;
}

Waits find_waits(Checker& checker) {
  CheckedProgram& program = checker.program;
  std::vector<bool> is_prompt = find_prompt_graphs(program);
  Waits waits{.by_itself = std::vector<bool>(program.nodes.size()),
              .lists = std::vector<bool>(program.step_lists.size())};
  // A used graph also returns at once if nothing in it can wait or listen.
  std::vector<bool> can_linger(program.graphs.size());
  // A node's inline nodes, and the nodes of a Use's copy, all come after it.
  for (auto id = static_cast<NodeId>(program.nodes.size()); id-- > 0;) {
    Node& node = program.nodes[id];
    waits.by_itself[id] = node.kind == NodeKind::Use
                              ? !is_prompt[node.target] && can_linger[node.target]
                              : node.traits.waits;
    if (waits.by_itself[id] || node.traits.listens) {
      can_linger[node.graph] = true;
    }
    node.can_wait = node.can_wait || waits.by_itself[id];
    if (!node.can_wait) {
      continue;
    }
    if (node.parent == none) {
      is_prompt[node.graph] = false;
      continue;
    }
    const StepList& list = program.step_lists[node.parent];
    waits.lists[node.parent] = true;
    if (list.owner != none && list.role != ListRole::Spawned) {
      program.nodes[list.owner].can_wait = true;
    }
  }
  waits.chains = find_waiting_chains(program);
  return waits;
}

}  // namespace gsg::compiler::checking
