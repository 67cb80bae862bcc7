#include "compiler/analysis/check/name_index.hpp"

#include "compiler/analysis/check/targets.hpp"

namespace gsg::compiler::checking {
namespace {

using Kind = Symbol::Kind;

/// The part of a span at which a name is written. Its length is 0 if the file doesn't spell the
/// name out there, as with an event that a pattern implies.
Span narrowed(const Checker& checker, Span around, std::string_view name) {
  const std::string_view file = checker.sources.files()[around.file].text;
  const std::size_t at = file.substr(around.offset, around.length).find(name);
  if (at == std::string_view::npos) {
    return {};
  }
  return {around.file, around.offset + static_cast<std::uint32_t>(at),
          static_cast<std::uint32_t>(name.size())};
}

void note(Checker& checker, Kind kind, Span declaration, std::string_view name, Span around) {
  const NameUse use{kind, narrowed(checker, declaration, name), narrowed(checker, around, name)};
  if (use.declaration.length != 0 && use.use.length != 0) {
    checker.name_uses.push_back(use);
  }
}

}  // namespace

void note_use(Checker& checker, const Name& meaning, std::string_view name, Span around) {
  if (checker.indexes_names) {
    const Kind kind = meaning.meaning == Meaning::Node ? Kind::Node : Kind::Variable;
    note(checker, kind, meaning.declaration, name, around);
  }
}

void note_event_use(Checker& checker, EventId event, Span around) {
  if (checker.indexes_names && event != none) {
    const Event& declared = checker.program.events[event];
    note(checker, Kind::Event, declared.span, declared.name, around);
  }
}

void note_function_use(Checker& checker, const FunctionDraft& function, Span around) {
  if (checker.indexes_names) {
    note(checker, Kind::Function, function.entry->key_span, function.entry->key, around);
  }
}

void note_graph_use(Checker& checker, const Blueprint& graph, Span around) {
  if (checker.indexes_names && graph.container != nullptr) {
    note(checker, Kind::Graph, graph.span, graph.name, around);
  }
}

void note_state_use(Checker& checker, Target target, std::string_view path, Span around) {
  if (!checker.indexes_names) {
    return;
  }
  const Span whole = narrowed(checker, around, path);
  const std::vector<State>& states = checker.program.states;
  while (whole.length != 0 && !path.empty() && target.state != none) {
    const State& state = states[target.state];
    const bool is_pseudo = target.pseudo_state != none;
    const std::string_view name = last_name(path);
    const auto start = static_cast<std::uint32_t>(path.size() - name.size());
    note(checker, Kind::State,
         is_pseudo ? state.pseudo_states[target.pseudo_state].span : state.span, name,
         {whole.file, whole.offset + start, static_cast<std::uint32_t>(name.size())});
    path = path.substr(0, start == 0 ? 0 : start - 1);
    target = {is_pseudo ? target.state : state.parent};
  }
}

void note_declarations(Checker& checker) {
  const CheckedProgram& program = checker.program;
  for (EventId event = 0; event < program.events.size(); ++event) {
    note_event_use(checker, event, program.events[event].span);
  }
  for (const Blueprint& graph : checker.blueprints) {
    note_graph_use(checker, graph, graph.span);
  }
  for (StateId id = 0; id < program.states.size(); ++id) {
    const State& state = program.states[id];
    note_state_use(checker, {id}, last_name(state.path), state.span);
    for (std::uint32_t index = 0; index < state.pseudo_states.size(); ++index) {
      const PseudoState& pseudo_state = state.pseudo_states[index];
      note_state_use(checker, {id, index}, pseudo_state.name, pseudo_state.span);
    }
  }
}

}  // namespace gsg::compiler::checking
