#include "compiler/analysis/check/flow_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/activations.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/failures.hpp"
#include "compiler/analysis/check/pitfalls.hpp"
#include "compiler/analysis/check/retriggers.hpp"
#include "compiler/analysis/check/unwired_triggers.hpp"
#include "compiler/analysis/check/waits.hpp"
#include "compiler/base/digraph.hpp"

namespace gsg::compiler::checking {
namespace {

/// What the lists around a list mean for the steps in it.
struct Surroundings {
  /// Why they can't wait, or empty if they can.
  std::string_view no_waiting;
  bool is_on_stop = false;
  /// Something runs when the list has ended.
  bool is_followed = false;
  /// The loop's body, if the list is one or is the rest of one that nothing holds back.
  StepListId loop_body = none;
};

/// `outer` has the surroundings of all earlier lists, which include those around this one.
Surroundings surroundings_of(const CheckedProgram& program, StepListId id,
                             const std::vector<Surroundings>& outer) {
  const StepList& list = program.step_lists[id];
  if (list.role == ListRole::Instant) {
    return {.no_waiting = "a state's 'tick' and 'exit' and a transition's 'do' can't wait"};
  }
  if (list.role == ListRole::Update) {
    return {.no_waiting = "steps that fire on each update can't wait"};
  }
  if (list.role == ListRole::Spawned || list.role == ListRole::Enter) {
    return {};
  }
  const Node& owner = program.nodes[list.owner];
  if (owner.kind == NodeKind::OnStop) {
    return {.no_waiting = "the steps of OnStop can't wait", .is_on_stop = true};
  }
  Surroundings around;
  if (owner.parent != none) {
    around = outer[owner.parent];
    const std::vector<Step>& siblings = program.step_lists[owner.parent].steps;
    const bool is_last = !siblings.empty() && siblings.back().kind == StepKind::Inline &&
                         siblings.back().node == list.owner;
    around.is_followed = around.is_followed || !is_last;
  }
  if (!owner.took_rest || id != main_trigger(owner) || owner.traits.is_gate) {
    around.loop_body = none;
  }
  if (list.role == ListRole::Body) {
    around.loop_body = id;
  }
  around.is_followed = around.is_followed || list.role != ListRole::Final;
  return around;
}

void check_bare_step(Checker& checker, const Step& step, bool is_followed,
                     const Surroundings& around) {
  const Node& node = checker.program.nodes[step.node];
  const std::string_view id =
      std::string_view(node.name).substr(checker.drafts[step.node].place.unit->name_prefix.size());
  if (around.is_on_stop) {
    checker.report(codes::cannot_wait, step.span,
                   fmt::format("{}, and '{}' can", around.no_waiting, id));
  } else if (is_followed && checker.program.system.features.fan_out) {
    checker.report(codes::bare_id_waits, step.span,
                   fmt::format("'{0}' can wait, but what comes next would not wait for it; write "
                               "'{0}.{1}' to go on at once, or write the node inline here to wait",
                               id, node.pins.front()));
  }
}

void check_list_steps(Checker& checker, const StepList& list, const Surroundings& around,
                      const Waits& waits) {
  for (const Step& step : list.steps) {
    if (step.node == none) {
      continue;
    }
    const Node& node = checker.program.nodes[step.node];
    if (step.kind == StepKind::Inline && waits.by_itself[step.node] && !around.no_waiting.empty()) {
      checker.report(codes::cannot_wait, step.span,
                     fmt::format("{}, and {} can{}", around.no_waiting,
                                 checker.drafts[step.node].form->own.name,
                                 around.is_on_stop ? "" : "; put it in the Body of a Spawn"));
    }
    if (step.kind == StepKind::Bare && waits.chains[step.node]) {
      check_bare_step(checker, step, around.is_followed || &step != &list.steps.back(), around);
    }
    const bool leaves_loop =
        step.kind == StepKind::Bare && !checker.program.system.features.fan_out;
    if (node.kind == NodeKind::Spawn && node.activations.empty() && starts_node(step, node) &&
        is_ungated(node) && !leaves_loop && around.loop_body != none &&
        !waits.lists[around.loop_body]) {
      checker.report(codes::spawn_in_loop, step.span,
                     "this loop doesn't wait, so each pass would restart this Spawn and only the "
                     "last would go on; add 'Retrigger: parallel', or wait in the loop");
    }
  }
}

/// Without fan-out: reports the first step of each list that follows one that never comes back.
void check_reachability(Checker& checker) {
  const CheckedProgram& program = checker.program;
  std::vector<bool> list_leaves(program.step_lists.size());
  const auto leaves = [&](const Step& step) {
    if (step.node == none || step.kind == StepKind::Pin || !is_ungated(program.nodes[step.node])) {
      return false;
    }
    const Node& node = program.nodes[step.node];
    if (step.kind == StepKind::Bare || node.traits.ends_graph || node.traits.fails) {
      return true;
    }
    const std::vector<StepListId> exits = certain_exits(program, node);
    return !exits.empty() &&
           std::ranges::all_of(exits, [&](StepListId list) { return list_leaves[list]; });
  };
  // The lists of an inline node come after the list that it is in.
  for (auto id = static_cast<StepListId>(program.step_lists.size()); id-- > 0;) {
    const std::vector<Step>& steps = program.step_lists[id].steps;
    const auto last = std::ranges::find_if(steps, leaves);
    list_leaves[id] = last != steps.end();
    if (last != steps.end() && last + 1 != steps.end()) {
      checker.report(codes::unreachable_step, last[1].span,
                     fmt::format("this step can't be reached: in the system '{}' the step before "
                                 "it never comes back; give that node a 'when', or move this step",
                                 program.system.id));
    }
  }
}

void check_trigger_cycles(Checker& checker) {
  const CheckedProgram& program = checker.program;
  Digraph triggers(program.nodes.size());
  std::vector<std::vector<Span>> spans(program.nodes.size());
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      if (list.owner != none && step.node != none && starts_node(step, program.nodes[step.node])) {
        triggers[list.owner].push_back(step.node);
        spans[list.owner].push_back(step.span);
      }
    }
  }
  for (const std::vector<NodeId>& cycle : find_cycles(triggers, strong_components(triggers))) {
    std::string path;
    for (const NodeId id : cycle) {
      path += program.nodes[id].name + " -> ";
    }
    const std::vector<NodeId>& edges = triggers[cycle.back()];
    const auto closing = std::ranges::find(edges, cycle.front()) - edges.begin();
    checker.report_feature(
        "loops", fmt::format("the cycle of triggers {}{}", path, program.nodes[cycle.front()].name),
        spans[cycle.back()][closing]);
  }
}

}  // namespace

void check_flow_rules(Checker& checker) {
  const CheckedProgram& program = checker.program;
  if (program.step_lists.empty()) {
    return;
  }
  check_activations(checker);
  find_failures(checker);
  const Waits waits = find_waits(checker);
  std::vector<Surroundings> surroundings;
  for (StepListId id = 0; id < program.step_lists.size(); ++id) {
    surroundings.push_back(surroundings_of(program, id, surroundings));
    check_list_steps(checker, program.step_lists[id], surroundings.back(), waits);
  }
  check_retriggers(checker, waits);
  warn_of_unwired_triggers(checker);
  warn_of_pitfalls(checker, waits);
  if (!program.system.features.fan_out) {
    check_reachability(checker);
  }
  if (!program.system.features.loops) {
    check_trigger_cycles(checker);
  }
  queue_spawns_that_keep_lets(checker.program);
}

}  // namespace gsg::compiler::checking
