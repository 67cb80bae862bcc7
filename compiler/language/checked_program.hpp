#pragma once

// What checking produces and lowering consumes. Every name is resolved, every conversion is
// explicit and every use of another graph is a copy of it, so no user's error is left.

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/language/activation.hpp"
#include "compiler/language/expression.hpp"
#include "compiler/language/function.hpp"
#include "compiler/language/node.hpp"
#include "compiler/language/state.hpp"
#include "compiler/language/system.hpp"
#include "gsg/localisation.hpp"

namespace gsg::compiler {

/// The file's one graph, a graph of a container, or the copy that one Use node owns. A used
/// dataflow graph needs no copy here, since its nodes join the graph that uses it.
struct Graph {
  /// Empty unless it is in a container.
  std::string name;
  /// The name that it had before, if it says so.
  std::string was;
  ElementId element = program_element;
  Span span;
  NodeId use = none;
  /// Its node may fire Failed.
  bool can_fail = false;
  /// The int that counts how often it has been left, or none.
  VariableId visits = none;
  /// The most Detours that can be under way at once from here on. It is more than that of any graph
  /// that this one detours to.
  std::uint32_t detour_depth = 0;
  /// Some Detour may start it.
  bool is_detoured_to = false;
  /// It has a Detour to a computed name, or detours to a graph that leads to one.
  bool leads_to_computed_detour = false;
  /// The variables that take the Use node's inputs, in the same order.
  std::vector<VariableId> inputs;
  /// A dataflow graph's outputs.
  std::vector<Output> outputs;
  /// A dataflow graph's HostCall and Drawn expressions, in the order that they run: topological,
  /// ties as written.
  std::vector<ExpressionId> effects;
  /// A state machine's top-level layers, in the order that they step.
  std::vector<StateId> layers;
};

/// The rows of the system's table with the same index.
struct Table {
  /// One value for each column.
  std::vector<std::vector<Constant>> rows;
};

/// A `text` as it is written, for translators. `KeyedText` says what the members mean.
struct TranslatableText {
  std::string key;
  std::string text;
  Span span;
  /// What goes before its keys in this program, if it is in a used file.
  std::string use;
  /// Those within its file.
  std::vector<std::string> keys;
  std::string language;
  TextContext context;
  /// It is a default or a literal, which has no holes.
  bool is_value = false;
  TextState state = TextState::Missing;
  std::string translation;
};

struct Limits {
  std::uint32_t events = 16;
  std::uint32_t delayed = 16;
  /// The checked file sets this limit, so the compiler leaves it alone.
  bool events_is_written = false;
  bool delayed_is_written = false;
};

struct CheckedProgram {
  System system;
  Limits limits;
  bool is_container = false;
  /// The system's come first, in both.
  std::vector<Variable> variables;
  std::vector<Event> events;
  /// For each event, the broad patterns that match it. A pattern, which is an event too, is broad
  /// if it matches so many events, in so many transitions, that no pass can afford every pair.
  std::vector<std::vector<EventId>> broad_patterns;
  std::vector<Table> tables;
  std::vector<Expression> expressions;
  /// As written: a node comes before its inline nodes, and a Use before the nodes of its copy.
  /// Only functions, and nodes made for calls within expressions, are out of that order.
  std::vector<Node> nodes;
  std::vector<StepList> step_lists;
  std::vector<Function> functions;
  /// Each comes after the one that it is written in.
  std::vector<Activation> activations;
  std::vector<State> states;
  /// In the order of their events.
  std::vector<DeferredEvent> deferred_events;
  /// Those that the host can start come first.
  std::vector<Graph> graphs;
  std::vector<TranslatableText> texts;
  /// The paths of the files under `creates`.
  std::vector<std::string> created_files;
  Outline outline;
};

/// The field of its event that an input of a node gives, or `none`. They are its last inputs.
inline std::uint32_t sent_field(const CheckedProgram& program, const Node& node,
                                std::size_t input) {
  if (node.traits.event_fields != EventFields::Inputs || node.event == none) {
    return none;
  }
  const std::size_t first = node.inputs.size() - program.events[node.event].fields.size();
  return input < first ? none : static_cast<std::uint32_t>(input - first);
}

}  // namespace gsg::compiler
