#include "compiler/analysis/check/transitions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/deferrals.hpp"
#include "compiler/analysis/check/event_patterns.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/targets.hpp"
#include "compiler/language/functions/library.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

std::vector<Transition>& transitions_at(Checker& checker, const Place& place) {
  State& state = checker.program.states[place.state];
  return place.in_any ? state.any : state.transitions;
}

/// Reports `internal` without a `to`, and `consume` with one.
void check_statechart_keys(Checker& checker, const Tree& tree, const Transition& transition) {
  const bool has_target = tree.find("to") != nullptr;
  if (transition.internal && !has_target) {
    checker.report(codes::bad_transition, find_entry(tree, "internal")->key_span,
                   "'internal' needs a 'to'; without one, a transition leaves no state anyway");
  }
  if (transition.consume && has_target) {
    checker.report(codes::bad_transition, find_entry(tree, "consume")->key_span,
                   "'consume' is for a transition without a 'to'; one that has it always competes");
  }
}

void check_transition_keys(Checker& checker, const Tree& tree, const Transition& transition,
                           bool is_any) {
  const auto& keys = key_names(is_any ? Mapping::AnyTransition : Mapping::Transition);
  if (!expect_keys(tree, keys, "a transition", checker.diagnostics)) {
    return;
  }
  check_statechart_keys(checker, tree, transition);
  const bool is_reaction = tree.find("to") == nullptr && !transition.consume;
  if (is_reaction && tree.find("do") == nullptr) {
    checker.report(codes::bad_transition, tree.span, "a transition needs a 'to', a 'do' or both");
  } else if (transition.immediate || transition.done) {
    const std::string_view key = transition.immediate ? "immediate" : "done";
    if (is_reaction) {
      checker.report(codes::bad_transition, find_entry(tree, key)->key_span,
                     fmt::format("'{}' needs a 'to', or it would fire again for ever", key));
    } else if (transition.immediate && tree.find("event") != nullptr) {
      checker.report(codes::bad_transition, find_entry(tree, key)->key_span,
                     "a transition with an 'event' fires when that arrives, so it can't be "
                     "'immediate'");
    }
  }
  for (const std::string_view key : {"when", "after"}) {
    const Entry* entry = find_entry(tree, key);
    if (entry != nullptr && !checker.program.system.features.transition_conditions) {
      checker.report_feature("transition_conditions", fmt::format("'{}'", key), entry->key_span);
    }
  }
}

void declare_transition(Checker& checker, const Tree& tree, Owner owner) {
  Diagnostics& diagnostics = checker.diagnostics;
  Transition transition{.span = tree.span,
                        .priority = read_priority(tree, diagnostics),
                        .immediate = read_flag(tree, "immediate", diagnostics),
                        .done = read_flag(tree, "done", diagnostics),
                        .reenter = read_flag(tree, "reenter", diagnostics),
                        .internal = read_flag(tree, "internal", diagnostics),
                        .consume = read_flag(tree, "consume", diagnostics)};
  if (const Tree* to = tree.find("to")) {
    transition.targets = read_targets(checker, owner.place, *to);
    transition.target = transition.targets.empty() ? none : transition.targets.front().state;
  }
  check_transition_keys(checker, tree, transition, owner.place.in_any);
  std::vector<std::string> patterns;
  if (const Tree* event = tree.find("event")) {
    patterns = read_event_patterns(checker, *event, owner.place);
  }
  if (const Tree* steps = tree.find("do")) {
    owner.element = outline_transition(checker, tree, owner);
    transition.steps = declare_state_steps(checker, *steps, owner, "do", ListRole::Instant);
  }
  std::vector<Transition>& transitions = transitions_at(checker, owner.place);
  checker.transitions.push_back({&tree, owner.place, transitions.size(), std::move(patterns)});
  transitions.push_back(std::move(transition));
}

/// For each expression, whether computing it calls a random function.
std::vector<bool> find_random_expressions(const CheckedProgram& program) {
  std::vector<bool> draws;
  draws.reserve(program.expressions.size());
  const auto is_random = [&](ExpressionId operand) { return operand != none && draws[operand]; };
  for (const Expression& expression : program.expressions) {
    draws.push_back((expression.kind == ExpressionKind::Function && library::draws(expression)) ||
                    std::ranges::any_of(expression.operands, is_random));
  }
  return draws;
}

void warn_of_random_delays(Checker& checker) {
  const std::vector<bool> draws = find_random_expressions(checker.program);
  for (const WrittenTransition& written : checker.transitions) {
    const ExpressionId after = transitions_at(checker, written.place)[written.index].after;
    if (after != none && draws[after]) {
      checker.report(codes::random_delay, written.tree->find("after")->span,
                     "'after' draws a new number at every test, so it ends near the shortest time; "
                     "draw into a variable in the state's 'enter', and name that here");
    }
  }
}

}  // namespace

void declare_transitions(Checker& checker, const Tree* list, const Owner& state, bool is_any) {
  const std::string_view key = is_any ? "any" : "transitions";
  if (list == nullptr || !expect_list(*list, fmt::format("'{}'", key), checker.diagnostics)) {
    return;
  }
  Owner owner = state;
  owner.place.in_any = is_any;
  owner.slot = key;
  for (std::size_t i = 0; i < list->items.size(); ++i) {
    if (expect_mapping(list->items[i], "a transition", checker.diagnostics)) {
      owner.name = fmt::format("{}.{}[{}]", state.name, key, i);
      declare_transition(checker, list->items[i], owner);
    }
  }
}

void match_events(Checker& checker) {
  declare_completions(checker);
  const PatternMatches matches(checker);
  for (const WrittenTransition& written : checker.transitions) {
    if (!written.patterns.empty()) {
      matches.give_to(transitions_at(checker, written.place)[written.index], written.patterns);
    }
  }
  match_deferrals(checker);
}

void read_guards(Checker& checker) {
  for (const WrittenTransition& written : checker.transitions) {
    PlaceScope scope(checker, written.place);
    Transition& transition = transitions_at(checker, written.place)[written.index];
    transition.when = read_when(checker, *written.tree, scope);
    if (const Tree* after = written.tree->find("after")) {
      transition.after = checker.resolver.read(*after, double_type, scope);
    }
  }
  warn_of_random_delays(checker);
}

std::int32_t read_priority(const Tree& mapping, Diagnostics& diagnostics) {
  const double priority = number_setting(mapping, "priority", diagnostics).value_or(0);
  if (priority != std::trunc(priority) ||
      std::abs(priority) > std::numeric_limits<std::int32_t>::max()) {
    diagnostics.report(codes::bad_setting, mapping.find("priority")->span,
                       "'priority' takes a whole number that fits an int");
    return 0;
  }
  return static_cast<std::int32_t>(priority);
}

}  // namespace gsg::compiler::checking
