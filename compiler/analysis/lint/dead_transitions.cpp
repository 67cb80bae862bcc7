#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/analysis/lint/codes.hpp"
#include "compiler/analysis/lint/lint.hpp"
#include "compiler/base/hash_map.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::linting {
namespace {

/// For each expression, the first that always has the same value as it.
std::vector<ExpressionId> find_first_twins(const CheckedProgram& program) {
  std::vector<ExpressionId> twins;
  HashMap<std::string, ExpressionId> by_content;
  for (const Expression& expression : program.expressions) {
    const auto id = static_cast<ExpressionId>(twins.size());
    if (!expression.constant().items.empty() || expression.kind == ExpressionKind::LoopIndex) {
      twins.push_back(id);
      continue;
    }
    std::vector<ExpressionId> operands = expression.operands;
    for (ExpressionId& operand : operands) {
      operand = twins[operand];
    }
    const bool draws =
        expression.kind == ExpressionKind::Call
            ? program.functions[expression.index].counts_each_call
            : expression.kind == ExpressionKind::Function && library::draws(expression);
    const std::string content =
        fmt::format("{} {} {} {} ({}) ({}) {}", static_cast<int>(expression.kind),
                    static_cast<int>(expression.type.kind), expression.index, expression.port,
                    fmt::join(operands, " "), fmt::join(expression.constant().numbers, " "),
                    expression.constant().text);
    twins.push_back(draws ? id : by_content.emplace(content, id).first);
  }
  return twins;
}

/// Goes through one list of transitions from the highest rank down, and remembers under which
/// conditions one has been picked already.
class ShadowSearch {
 public:
  ShadowSearch(const CheckedProgram& program, const std::vector<ExpressionId>& twins)
      : program_(&program), twins_(&twins) {}

  /// One of those that leave it no chance, or null.
  const Transition* find_shadow(const Transition& transition) const {
    const Transition* shadow = nullptr;
    for (const EventId event : occasions_of(transition)) {
      shadow = find_shadow_on(event, transition);
      for (std::size_t i = 0;
           shadow == nullptr && event != none && i < program_->broad_patterns[event].size(); ++i) {
        shadow = find_shadow_on(program_->broad_patterns[event][i], transition);
      }
      if (shadow == nullptr) {
        break;
      }
    }
    return shadow;
  }

  void add(const Transition& transition) {
    const std::optional<double> seconds = known_delay(transition);
    if (!seconds) {
      return;
    }
    for (const EventId event : occasions_of(transition)) {
      const Conditions conditions{event, guard_of(transition), transition.done,
                                  transition.immediate || transition.done};
      const Transition*& soonest = taken_.try_emplace(conditions, &transition).first->second;
      if (seconds < known_delay(*soonest)) {
        soonest = &transition;
      }
    }
  }

 private:
  /// The event, the guard, whether it needs `done`, and whether it is also tried between ticks.
  using Conditions = std::tuple<EventId, ExpressionId, bool, bool>;

  /// A broad pattern stands for all that it matches, since whatever matches it matches those too.
  static std::vector<EventId> occasions_of(const Transition& transition) {
    if (transition.event == none) {
      return {none};
    }
    std::vector<EventId> events = transition.events;
    events.insert(events.end(), transition.broad_patterns.begin(), transition.broad_patterns.end());
    return events;
  }

  ExpressionId guard_of(const Transition& transition) const {
    if (transition.when == none) {
      return none;
    }
    const Expression& when = program_->expressions[transition.when];
    const bool always =
        when.kind == ExpressionKind::Constant && when.constant().numbers.front() != 0;
    return always ? none : (*twins_)[transition.when];
  }

  std::optional<double> known_delay(const Transition& transition) const {
    if (transition.after == none) {
      return 0;
    }
    const Expression& after = program_->expressions[transition.after];
    return after.kind == ExpressionKind::Constant ? std::optional(after.constant().numbers.front())
                                                  : std::nullopt;
  }

  const Transition* find_shadow_on(EventId event, const Transition& transition) const {
    const bool is_eager = event == none && (transition.immediate || transition.done);
    for (const ExpressionId guard : {none, guard_of(transition)}) {
      for (const Conditions& conditions :
           {Conditions{event, guard, false, true}, Conditions{event, guard, false, is_eager},
            Conditions{event, guard, transition.done, true}}) {
        const auto found = taken_.find(conditions);
        if (found != taken_.end() &&
            known_delay(*found->second) <= known_delay(transition).value_or(0)) {
          return found->second;
        }
      }
    }
    return nullptr;
  }

  const CheckedProgram* program_;
  const std::vector<ExpressionId>* twins_;
  std::map<Conditions, const Transition*> taken_;
};

/// Leaves out reactions, which all run and block nothing.
std::vector<const Transition*> rank_competitors(const std::vector<Transition>& transitions) {
  std::vector<const Transition*> ranked;
  for (const Transition& transition : transitions) {
    if (transition.target != none || transition.consume) {
      ranked.push_back(&transition);
    }
  }
  std::ranges::sort(ranked, [](const Transition* left, const Transition* right) {
    return left->priority != right->priority ? left->priority > right->priority : left < right;
  });
  return ranked;
}

void warn_of_done_in_any(const State& layer, Diagnostics& diagnostics) {
  // Such a layer is only done at its final child, which `any` never leaves.
  const bool ends_at_final_child = !layer.is_parallel && !layer.children.empty();
  for (const Transition& transition : layer.any) {
    if (transition.done && ends_at_final_child) {
      diagnostics.report(codes::done_in_any, transition.span,
                         "this never fires, since 'done' waits for the layer's final state and "
                         "'any' never leaves that; move it to the 'transitions' of a state");
    }
  }
}

}  // namespace

void warn_of_dead_transitions(const CheckedProgram& program, const Sources& sources,
                              Diagnostics& diagnostics) {
  std::vector<ExpressionId> twins;
  for (const State& state : program.states) {
    warn_of_done_in_any(state, diagnostics);
    for (const auto* transitions : {&state.transitions, &state.any}) {
      if (transitions->size() < 2) {
        continue;
      }
      if (twins.empty()) {
        twins = find_first_twins(program);
      }
      ShadowSearch search(program, twins);
      for (const Transition* transition : rank_competitors(*transitions)) {
        if (const Transition* shadow = search.find_shadow(*transition)) {
          diagnostics.report(codes::shadowed_transition, transition->span,
                             fmt::format("this never fires, since the transition on line {} always "
                                         "wins; give that one a narrower 'when', or this one a "
                                         "higher 'priority'",
                                         sources.position(shadow->span).line));
        }
        search.add(*transition);
      }
    }
  }
}

}  // namespace gsg::compiler::linting
