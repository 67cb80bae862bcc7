#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/analysis/lint/codes.hpp"
#include "compiler/analysis/lint/lint.hpp"

namespace gsg::compiler::linting {
namespace {

void note_use(std::vector<bool>& used, std::uint32_t id) {
  if (id != none) {
    used[id] = true;
  }
}

/// Without the prefix of a use or graph, so that all copies of a graph make the same report.
std::string_view name_as_declared(const Variable& variable) {
  const std::string_view name = variable.name;
  return variable.hidden ? name.substr(name.find_last_of("/:") + 1) : name;
}

bool is_implied_by_defer(const CheckedProgram& program, const DeferredEvent& deferred) {
  const Span declaration = program.events[deferred.event].span;
  const auto declares_it = [&](const Deferral& deferral) {
    return deferral.span.file == declaration.file && declaration.offset >= deferral.span.offset &&
           declaration.offset < deferral.span.offset + deferral.span.length;
  };
  return std::ranges::any_of(deferred.states, [&](StateId state) {
    return std::ranges::any_of(program.states[state].deferrals, declares_it);
  });
}

}  // namespace

void warn_of_unused_variables(const CheckedProgram& program, Diagnostics& diagnostics) {
  std::vector<bool> used(program.variables.size());
  for (const Expression& expression : program.expressions) {
    note_use(used, expression.kind == ExpressionKind::Variable ? expression.index : none);
  }
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      note_use(used, step.variable);
    }
  }
  for (const Node& node : program.nodes) {
    note_use(used, node.variable);
  }
  for (const Graph& graph : program.graphs) {
    note_use(used, graph.visits);
  }
  for (std::size_t id = program.system.variables.size(); id < used.size(); ++id) {
    if (!used[id] && program.variables[id].keeping == Keeping::Declared) {
      diagnostics.report(codes::unused_variable, program.variables[id].span,
                         fmt::format("the graph never reads or writes '{}'; remove it, or declare "
                                     "it in the system if only the game uses it",
                                     name_as_declared(program.variables[id])));
    }
  }
}

void warn_of_unheard_events(const CheckedProgram& program, Diagnostics& diagnostics) {
  std::vector<bool> used(program.events.size());
  for (EventId event = 0; event < used.size(); ++event) {
    used[event] = !program.broad_patterns[event].empty();
  }
  for (const Node& node : program.nodes) {
    note_use(used, node.event);
  }
  for (const State& state : program.states) {
    note_use(used, state.done_event);
    for (const auto* transitions : {&state.transitions, &state.any}) {
      for (const Transition& transition : *transitions) {
        for (const EventId event : transition.events) {
          note_use(used, event);
        }
      }
    }
  }
  // Deferring an event is no use of it, since it would only be kept and then dropped. But an event
  // that a pattern implies has no declaration to remove.
  for (const DeferredEvent& deferred : program.deferred_events) {
    const bool is_implied = is_implied_by_defer(program, deferred);
    note_use(used, is_implied ? deferred.event : none);
  }
  for (std::size_t id = program.system.events.size(); id < used.size(); ++id) {
    const Event& event = program.events[id];
    // A file under `uses` brings its events even if no node is of its type, and so none listens.
    const bool is_own = event.span.file == program.graphs.front().span.file;
    // Declaring "*" has an effect by itself: the host may send any name.
    if (!used[id] && is_own && event.name != "*") {
      diagnostics.report(
          codes::unheard_event, event.span,
          fmt::format("nothing listens for the event '{}' or sends it; use it, or remove it",
                      event.name));
    }
  }
}

}  // namespace gsg::compiler::linting
