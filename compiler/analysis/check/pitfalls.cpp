#include "compiler/analysis/check/pitfalls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"

namespace gsg::compiler::checking {
namespace {

/// What a node's place means for it. A node comes after the one that it is written in.
struct Setting {
  /// Its failure would reach a Selector.
  bool is_in_case = false;
  /// It runs at most once in each start of parallel steps.
  bool is_once_a_start = false;
};

Setting setting_of(const CheckedProgram& program, const Node& node,
                   const std::vector<Setting>& earlier) {
  const StepList* list = node.parent == none ? nullptr : &program.step_lists[node.parent];
  if (list == nullptr || list->owner == none || list->role == ListRole::Update) {
    return {};
  }
  const Node& owner = program.nodes[list->owner];
  if (list->role == ListRole::Spawned) {
    return {.is_once_a_start = owner.mode == "parallel"};
  }
  const bool is_own_case = list->role == ListRole::Case && owner.traits.catches_failure;
  const bool repeats = list->role == ListRole::Body || (is_own_case && owner.traits.waits);
  return {earlier[list->owner].is_in_case || is_own_case,
          earlier[list->owner].is_once_a_start && !repeats};
}

void warn_of_false_success(Checker& checker, NodeId id) {
  const Node& node = checker.program.nodes[id];
  // A timeout that skips the rest of a list is reported as that.
  const bool times_out =
      node.kind == NodeKind::WaitEvent && find_deadline(node) != none && !node.took_rest;
  const std::string& trigger = node.triggers.back().name;
  if ((node.kind == NodeKind::Cooldown || times_out) &&
      checker.drafts[id].tree->find(trigger) == nullptr) {
    checker.report(
        codes::unwired_trigger, node.span,
        fmt::format("if this fires '{0}', its Selector does not try the next case; write "
                    "'{0}: {{type: Fail}}' so that it does, or '{0}: []' if that is what you mean",
                    trigger));
  }
}

void warn_of_steps_after_repeat(Checker& checker, NodeId id) {
  const Node& selector = checker.program.nodes[id];
  const bool has_steps = std::ranges::any_of(selector.triggers, [&](const Trigger& trigger) {
    return !checker.program.step_lists[trigger.steps].steps.empty();
  });
  // A constant that is true here may be false in a variant.
  const Tree* repeat = checker.drafts[id].tree->find("Repeat");
  if (has_steps && repeat != nullptr && to_bool(*repeat) == true) {
    checker.report(
        codes::repeats_for_ever, selector.span,
        "a Selector that repeats fires neither Done nor Failed, so the steps after it never "
        "run; move them before it, or put it in a Spawn");
  }
}

void warn_of_shared_waits(Checker& checker, const StepList& list, const Waits& waits) {
  const CheckedProgram& program = checker.program;
  const Node& owner = program.nodes[list.owner];
  const ActivationId activation =
      owner.activations.empty() ? owner.activation : owner.activations.front();
  for (const Step& step : list.steps) {
    if (activation != none && step.kind == StepKind::Bare && waits.chains[step.node] &&
        program.nodes[step.node].activation != activation) {
      checker.report(
          codes::shared_by_starts, step.span,
          fmt::format("all starts share the named node '{0}', which ignores one while it waits "
                      "for another; write its steps here, or '{0}.{1}' if that is what you mean",
                      program.nodes[step.node].name, program.nodes[step.node].pins.front()));
    }
  }
}

void warn_of_unheard_failures(Checker& checker, const StepList& list, const Setting& of_owner) {
  const CheckedProgram& program = checker.program;
  const bool is_case =
      list.role == ListRole::Case && program.nodes[list.owner].traits.catches_failure;
  if (!is_case && (!of_owner.is_in_case || list.role == ListRole::Spawned)) {
    return;
  }
  for (const Step& step : list.steps) {
    if (step.kind == StepKind::Bare && program.nodes[step.node].can_fail) {
      checker.report(
          codes::failure_goes_nowhere, step.span,
          fmt::format("'{}' can fail, but the failure of a named node never reaches the Selector; "
                      "write its steps here, or in a graph under 'uses'",
                      program.nodes[step.node].name));
    }
  }
}

/// Steps that read the field as `node.field` too were written by someone who knows of both.
void warn_of_hidden_fields(Checker& checker) {
  for (const auto& [field, span] : checker.hidden_fields) {
    if (!checker.read_outputs.contains(field)) {
      const Node& hearer = checker.program.nodes[field.first];
      checker.report(codes::hidden_field, span,
                     fmt::format("this reads the graph's '{0}', which hides the event's field of "
                                 "that name; write {1}.{0} for the field, or rename one of them",
                                 hearer.outputs[field.second].name, hearer.name));
    }
  }
}

}  // namespace

void warn_of_pitfalls(Checker& checker, const Waits& waits) {
  const CheckedProgram& program = checker.program;
  if (checker.diagnostics.has_errors()) {
    return;
  }
  warn_of_hidden_fields(checker);
  std::vector<Setting> settings;
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    settings.push_back(setting_of(program, node, settings));
    if (settings.back().is_in_case && !node.triggers.empty()) {
      warn_of_false_success(checker, id);
    }
    if (node.kind == NodeKind::Selector) {
      warn_of_steps_after_repeat(checker, id);
    }
    const bool remembers = node.traits.is_gate || node.kind == NodeKind::Stepper;
    if (settings.back().is_once_a_start && remembers &&
        checker.drafts[id].tree->find("id") == nullptr) {
      checker.report(
          codes::fresh_in_each_start, node.span,
          fmt::format("each start in parallel has a new {}, which remembers nothing of the "
                      "others; to share one, write it under 'nodes' and trigger it from here",
                      checker.drafts[id].form->own.name));
    }
  }
  for (const StepList& list : program.step_lists) {
    if (list.owner != none) {
      warn_of_shared_waits(checker, list, waits);
      warn_of_unheard_failures(checker, list, settings[list.owner]);
    }
  }
}

}  // namespace gsg::compiler::checking
