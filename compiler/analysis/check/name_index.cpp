#include "compiler/analysis/check/name_index.hpp"

#include <algorithm>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/targets.hpp"
#include "compiler/analysis/expression/tokens.hpp"

namespace gsg::compiler::checking {
namespace {

using Kind = Symbol::Kind;

void note(Checker& checker, Kind kind, Span declaration, std::string_view name, Span around) {
  const NameUse use{kind, spelt_within(checker.sources, declaration, name),
                    spelt_within(checker.sources, around, name)};
  if (use.declaration.length != 0 && use.use.length != 0) {
    checker.name_uses.push_back(use);
  }
}

}  // namespace

Span spelt_within(const Sources& sources, Span around, std::string_view name) {
  if (name.empty() || around.file >= sources.files().size()) {
    return {};
  }
  const std::string_view text =
      std::string_view(sources.files()[around.file].text).substr(around.offset, around.length);
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() && expression::is_name_byte(text[at]);
  };
  for (std::size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    if ((at == 0 || !is_in_name(at - 1)) && !is_in_name(at + name.size())) {
      return {around.file, around.offset + static_cast<std::uint32_t>(at),
              static_cast<std::uint32_t>(name.size())};
    }
  }
  return {};
}

const std::vector<Port>* declared_outputs(const CheckedProgram& program, const NodeForm& form) {
  if (form.event != none && form.traits.event_fields == EventFields::Outputs) {
    return &program.events[form.event].fields;
  }
  const bool is_declared =
      form.built_in == nullptr && form.family != Family::Function && form.index != none;
  return is_declared ? &program.system.node_types[form.index].own.outputs : nullptr;
}

void note_output_use(Checker& checker, NodeId node, std::string_view output, Span around) {
  const NodeForm* form = checker.drafts[node].form;
  if (!checker.indexes_names || form == nullptr) {
    return;
  }
  if (const std::vector<Port>* ports = declared_outputs(checker.program, *form)) {
    if (const auto port = std::ranges::find(*ports, output, &Port::name); port != ports->end()) {
      note(checker, Kind::Field, port->span, output, around);
    }
  }
  const Tree* outputs = form->used != nullptr ? form->used->body->find("outputs") : nullptr;
  if (const Entry* entry = outputs != nullptr ? find_entry(*outputs, output) : nullptr) {
    note(checker, Kind::Port, entry->key_span, output, around);
  }
}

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
  const Span whole = spelt_within(checker.sources, around, path);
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

}  // namespace gsg::compiler::checking
