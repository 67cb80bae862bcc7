#include "compiler/analysis/check/failures.hpp"

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"

namespace gsg::compiler::checking {
namespace {

void check_scores(Checker& checker, NodeId id) {
  const std::vector<const Tree*>& cases = checker.drafts[id].items;
  const auto is_scored = [](const Tree* written) { return written->find("Score") != nullptr; };
  const auto unscored = std::ranges::find_if_not(cases, is_scored);
  if (unscored != cases.end() && std::ranges::any_of(cases, is_scored) &&
      !checker.drafts[id].has_unknown_keys) {
    checker.report(
        codes::missing_input, (*unscored)->span,
        "another case has a 'Score', so this one needs one too; for a last resort, write "
        "'Score: 0'");
  }
}

/// One that repeats waits from tick to tick by itself, and may never fire a trigger.
void settle_repeat(Checker& checker, Node& selector) {
  const ExpressionId repeat = find_input(selector.inputs, "Repeat");
  if (repeat != none && checker.resolver.fold(repeat) != 0.0) {
    selector.traits.waits = true;
    selector.traits.exits = Exits::Uncertain;
  }
}

/// The trigger that fires when the node fails, or `none` if it has none or never fails.
StepListId find_failure_trigger(const Checker& checker, const Node& node) {
  if (node.kind == NodeKind::Use) {
    return checker.program.graphs[node.target].can_fail ? node.triggers.back().steps : none;
  }
  const bool always_repeats = node.kind == NodeKind::Selector &&
                              checker.resolver.fold(find_input(node.inputs, "Repeat")) == 1.0;
  return always_repeats ? none : find_trigger(node, "Failed");
}

void mark_left_out_failures(Checker& checker, NodeId id) {
  CheckedProgram& program = checker.program;
  Node& node = program.nodes[id];
  const Draft& draft = checker.drafts[id];
  const auto mark = [&](StepListId list, bool is_written) {
    if (list != none && !is_written) {
      node.can_fail = program.step_lists[list].fails = true;
    }
  };
  mark(find_failure_trigger(checker, node),
       find_trigger(node, "Failed") != none && draft.tree->find("Failed") != nullptr);
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    for (const Trigger& trigger : node.items[index].triggers) {
      mark(trigger.name == "Failed" ? trigger.steps : none,
           draft.items[index]->find("Failed") != nullptr);
    }
  }
}

bool passes_failure_on(const CheckedProgram& program, const StepList& list) {
  if (list.role == ListRole::Case) {
    return !program.nodes[list.owner].traits.catches_failure;
  }
  return list.role == ListRole::Final || list.role == ListRole::Body;
}

}  // namespace

void find_failures(Checker& checker) {
  CheckedProgram& program = checker.program;
  // A node's inline nodes, and the nodes of a Use's copy, all come after it.
  for (auto id = static_cast<NodeId>(program.nodes.size()); id-- > 0;) {
    Node& node = program.nodes[id];
    if (!node.is_flow) {
      continue;
    }
    if (node.kind == NodeKind::Selector) {
      check_scores(checker, id);
      settle_repeat(checker, node);
    }
    mark_left_out_failures(checker, id);
    node.can_fail = node.can_fail || node.traits.fails;
    if ((node.kind == NodeKind::OnStart && node.can_fail) ||
        (node.kind == NodeKind::Return && node.mode == "Failed")) {
      program.graphs[node.graph].can_fail = true;
    }
    if (node.can_fail && node.parent != none &&
        passes_failure_on(program, program.step_lists[node.parent])) {
      program.nodes[program.step_lists[node.parent].owner].can_fail = true;
    }
  }
}

}  // namespace gsg::compiler::checking
