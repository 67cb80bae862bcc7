#include "compiler/analysis/check/definitions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/dependencies.hpp"
#include "compiler/analysis/check/inputs.hpp"
#include "compiler/analysis/check/lets.hpp"
#include "compiler/analysis/check/queue_lengths.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/sequence_capacities.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::checking {
namespace {

Span input_span(const Checker& checker, NodeId id, std::uint32_t input) {
  const Draft& draft = checker.drafts[id];
  const Tree* written = draft.tree->find(draft.form->own.inputs[input].name);
  return written != nullptr ? written->span : checker.program.nodes[id].span;
}

std::vector<ExpressionId> input_values(const Node& node) {
  std::vector<ExpressionId> values;
  values.reserve(node.inputs.size());
  for (const Input& input : node.inputs) {
    values.push_back(input.value);
  }
  return values;
}

void set_output(Checker& checker, NodeId id, std::size_t port, ExpressionId value) {
  if (value == none) {
    checker.drafts[id].is_broken = true;
    return;
  }
  Output& output = checker.program.nodes[id].outputs[port];
  output.value = value;
  output.type = checker.resolver.type_of(value);
}

std::vector<Output> read_graph_outputs(Checker& checker, Unit& unit, NodeId use) {
  PlaceScope scope(checker, {.unit = &unit, .node = use});
  std::vector<Output> outputs;
  for (const Entry* entry :
       declarations_in(unit.blueprint->body->find("outputs"), "'outputs'", checker.diagnostics)) {
    const ExpressionId value = checker.resolver.read(entry->value, std::nullopt, scope);
    outputs.push_back(
        {entry->key, value != none ? checker.resolver.type_of(value) : Type{}, value});
  }
  return outputs;
}

void define_use(Checker& checker, NodeId id) {
  const std::vector<Output> outputs = read_graph_outputs(checker, *checker.drafts[id].copy, id);
  for (std::size_t port = 0; port < outputs.size(); ++port) {
    set_output(checker, id, port, outputs[port].value);
  }
}

void define_for_each(Checker& checker, NodeId id) {
  // Without a hint, `[1, 2, 3]` would be a vector.
  const ExpressionId list = read_untyped_input(checker, id, 0, list_of(int_type, 0));
  checker.drafts[id].is_broken = true;
  if (list == none) {
    return;
  }
  const Type type = checker.resolver.type_of(list);
  if (!has_items(type)) {
    const bool is_short = checker.lets.contains(id);
    checker.report(codes::wrong_input_type, input_span(checker, id, 0),
                   fmt::format("'{}' takes a list or a map, and this is of the type {}; {}",
                               is_short ? "for" : "List", type_name(type, checker.program.system),
                               is_short ? "to count, write 'i in 0..n'"
                                        : "declare a variable of a type such as 'list<int>'"));
    return;
  }
  checker.drafts[id].is_broken = false;
  checker.program.nodes[id].outputs.front().type = item_type(type);
}

/// Reads those of the first two inputs that don't feed back, and gives the type that they share.
/// Gives nothing if both feed back, or after marking the node as broken.
std::optional<Type> read_shared_type(Checker& checker, NodeId id, const DefinitionOrder& order) {
  Draft& draft = checker.drafts[id];
  // A list of numbers may be a vector, a colour or a quaternion, so the other input goes first.
  const Tree* first = draft.tree->find(draft.form->own.inputs[0].name);
  const std::uint32_t leader = first != nullptr && first->is_list() ? 1 : 0;
  std::optional<Type> shared;
  for (const std::uint32_t input : {leader, 1 - leader}) {
    if (order.feedback.contains({id, input})) {
      continue;
    }
    // What a Previous remembers is for the next evaluation, so the calls in it come last.
    checker.defining = draft.form->typing == Typing::Remembered && input == 0 ? none : id;
    const bool wants_float =
        draft.form->typing == Typing::Blended && shared.value_or(int_type) == int_type;
    const ExpressionId value = read_untyped_input(
        checker, id, input, wants_float ? checker.program.system.real() : shared);
    if (value == none) {
      draft.is_broken = true;
      continue;
    }
    const Type type = checker.resolver.type_of(value);
    // Where they have no common type, converting to the first says why.
    shared = shared ? checker.resolver.unify(*shared, type).value_or(*shared) : type;
  }
  return draft.is_broken ? std::nullopt : shared;
}

void define_tween(Checker& checker, NodeId id, const DefinitionOrder& order) {
  const System& system = checker.program.system;
  Type type = read_shared_type(checker, id, order).value_or(system.real());
  if (type == int_type || type == bool_type) {
    type = system.real();
  }
  if (type != float_type && type != double_type && !has_components(type)) {
    checker.report(codes::wrong_input_type, input_span(checker, id, 0),
                   fmt::format("a Tween moves a number, vector, colour or quaternion, and this is "
                               "of the type {}",
                               type_name(type, system)));
    checker.drafts[id].is_broken = true;
  }
  checker.program.nodes[id].outputs.front().type = type;
}

void define_previous(Checker& checker, NodeId id, const DefinitionOrder& order) {
  std::optional<Type> type = read_shared_type(checker, id, order);
  if (!type) {
    return;
  }
  if (order.feedback.contains({id, 0})) {
    // What comes round may be longer than Initial, so it gets the room that a variable would.
    Capacities room{default_text_capacity, default_list_capacity};
    room.cover(capacities_of(*type));
    type = with_capacities(*type, room);
  }
  convert_input(checker, id, 1, *type);
  const Node& node = checker.program.nodes[id];
  const ExpressionId initial = node.inputs[1].value;
  set_output(checker, id, 0,
             initial == none ? none
                             : checker.resolver.add({.kind = ExpressionKind::Previous,
                                                     .type = *type,
                                                     .index = id,
                                                     .operands = {initial},
                                                     .node = id,
                                                     .span = node.span}));
}

/// Reads what feeds back into a Tween or Previous, and converts its first two inputs to its type.
void finish_shared_inputs(Checker& checker, NodeId id) {
  Draft& draft = checker.drafts[id];
  const Type type = checker.program.nodes[id].outputs.front().type;
  for (const std::uint32_t input : {0U, 1U}) {
    if (!draft.is_read[input]) {
      const ExpressionId value = read_untyped_input(checker, id, input, type);
      if (!draft.is_broken && value != none && type == int_type &&
          checker.resolver.type_of(value) == checker.program.system.real()) {
        checker.report(codes::wrong_input_type, input_span(checker, id, 1),
                       "a Previous that feeds back has the type of its 'Initial', which is an "
                       "int, but its 'Value' is a float; write a float here, such as 0.0");
        return;
      }
    }
    if (!draft.is_broken) {
      convert_input(checker, id, input, type);
    }
  }
}

ExpressionId draw_for_node(Checker& checker, NodeId id) {
  const Node& node = checker.program.nodes[id];
  const ExpressionId drawn = checker.resolver.add({.kind = ExpressionKind::Drawn,
                                                   .type = checker.program.system.real(),
                                                   .index = id,
                                                   .operands = input_values(node),
                                                   .node = id,
                                                   .span = node.span});
  checker.effects.push_back({drawn, node.graph, id});
  return drawn;
}

/// The Result of any built-in data node but Previous.
ExpressionId compute_built_in(Checker& checker, NodeId id) {
  const Draft& draft = checker.drafts[id];
  PlaceScope scope(checker, draft.place);
  read_inputs(checker, id);
  const std::vector<ExpressionId> inputs = input_values(checker.program.nodes[id]);
  if (std::ranges::count(inputs, none) > 0) {
    return none;
  }
  if (draft.form->kind == NodeKind::Random) {
    return draw_for_node(checker, id);
  }
  if (draft.form->own.name == "Gate") {
    return checker.resolver.apply("gate", inputs, checker.program.nodes[id].span, scope);
  }
  if (draft.form->own.name != "GetVariable") {
    return inputs.front();
  }
  const Tree* name = draft.tree->find("Variable");
  return name != nullptr && scope.names_variable(*name) ? scope.read_value(name->text, name->span)
                                                        : none;
}

void define_formula(Checker& checker, NodeId id) {
  const Draft& draft = checker.drafts[id];
  PlaceScope scope(checker, draft.place);
  read_inputs(checker, id);
  const std::vector<ExpressionId> inputs = input_values(checker.program.nodes[id]);
  if (checker.diagnostics.has_errors() && std::ranges::count(inputs, none) > 0) {
    checker.drafts[id].is_broken = true;
    return;
  }
  const std::vector<ExpressionId> outputs = checker.resolver.apply_formula(
      draft.form->index, inputs, checker.program.nodes[id].span, scope);
  for (std::size_t port = 0; port < draft.form->own.outputs.size(); ++port) {
    set_output(checker, id, port, port < outputs.size() ? outputs[port] : none);
  }
}

void define_node(Checker& checker, NodeId id, const DefinitionOrder& order) {
  const Draft& draft = checker.drafts[id];
  const NodeForm& form = *draft.form;
  if (draft.connected_input != none) {
    set_output(checker, id, 0, read_own_port(checker, id, form.own.inputs[draft.connected_input]));
  } else if (draft.copy != nullptr) {
    define_use(checker, id);
  } else if (form.kind == NodeKind::Let) {
    define_let(checker, id);
  } else if (form.typing == Typing::ItemOfList) {
    define_for_each(checker, id);
  } else if (form.typing == Typing::Blended) {
    define_tween(checker, id, order);
  } else if (form.typing == Typing::Remembered) {
    define_previous(checker, id, order);
  } else if (form.family == Family::BuiltInData) {
    set_output(checker, id, 0, compute_built_in(checker, id));
  } else if (form.family == Family::Function) {
    PlaceScope scope(checker, draft.place);
    set_output(checker, id, 0,
               checker.resolver.read(parse_function_node(checker, draft), std::nullopt, scope));
  } else if (form.family == Family::Formula) {
    define_formula(checker, id);
  } else if (form.family == Family::HostData) {
    read_inputs(checker, id);
    add_host_call(checker, id);
  }
}

/// Reads the inputs that the node's outputs don't depend on.
void finish_node(Checker& checker, NodeId id) {
  const NodeForm* form = checker.drafts[id].form;
  if (form == nullptr || form->kind == NodeKind::Let) {
    return;
  }
  if (form->typing == Typing::Blended || form->typing == Typing::Remembered) {
    finish_shared_inputs(checker, id);
  }
  if (!form->is_data()) {
    read_inputs(checker, id);
  }
}

void list_effects(Checker& checker, const DefinitionOrder& order) {
  std::vector<Effect>& effects = checker.effects;
  std::ranges::sort(effects, {}, [&](const Effect& effect) {
    const std::uint32_t rank = effect.definition == none ? none : order.ranks[effect.definition];
    return std::pair(rank, effect.expression);
  });
  for (const Effect& effect : effects) {
    checker.program.graphs[effect.graph].effects.push_back(effect.expression);
  }
}

/// Gives the outputs and captures whose types are copies the types that they copy, and says whether
/// any changed.
bool refresh_output_types(CheckedProgram& program) {
  bool changed = false;
  const auto refresh = [&](Type& copy, const Type& type) {
    changed = changed || copy != type;
    copy = type;
  };
  for (Node& node : program.nodes) {
    if (node.kind == NodeKind::ForEach) {
      refresh(node.outputs.front().type,
              item_type(program.expressions[node.inputs.front().value].type));
    } else if (node.traits.event_fields == EventFields::Outputs) {
      for (std::size_t field = 0; field < node.outputs.size(); ++field) {
        refresh(node.outputs[field].type, program.events[node.event].fields[field].type);
      }
    }
  }
  for (const Activation& activation : program.activations) {
    for (const Capture& capture : activation.captures) {
      Type& kept = program.variables[capture.variable].type;
      Capacities room = capacities_of(kept);
      room.cover(capacities_of(program.expressions[capture.value].type));
      refresh(kept, with_capacities(kept, room));
    }
  }
  return changed;
}

}  // namespace

void define_nodes(Checker& checker) {
  const DefinitionOrder order = order_definitions(checker);
  for (const NodeId id : order.nodes) {
    if (checker.drafts[id].form != nullptr) {
      checker.defining = id;
      define_node(checker, id, order);
      checker.drafts[id].is_defined = true;
    }
  }
  checker.defining = none;
  for (NodeId id = 0; id < order.nodes.size(); ++id) {
    finish_node(checker, id);
  }
  const bool is_dataflow = checker.program.system.topology == Topology::Dataflow;
  // The first units are those of the graphs that the host starts. A flow graph's outputs only
  // count where it is used, but they are checked here too.
  const std::size_t started = checker.program.is_container ? checker.graphs.size() : 1;
  for (GraphId graph = 0; graph < started; ++graph) {
    std::vector<Output> outputs = read_graph_outputs(checker, checker.units[graph], none);
    if (is_dataflow) {
      checker.program.graphs[graph].outputs = std::move(outputs);
    }
  }
  if (is_dataflow) {
    list_effects(checker, order);
  }
}

void define_nodes_as_written(Checker& checker, NodeId first, NodeId end) {
  for (NodeId id = first; id < end; ++id) {
    if (checker.drafts[id].form != nullptr) {
      define_node(checker, id, {});
      checker.drafts[id].is_defined = true;
    }
  }
  for (NodeId id = first; id < end; ++id) {
    finish_node(checker, id);
  }
}

void settle_capacities(Checker& checker) {
  do {
    checker.resolver.update_capacities();
  } while (refresh_output_types(checker.program));
}

void infer_capacities(Checker& checker) {
  // A longer list gives more passes to a loop over it, which may fill another list in turn.
  constexpr int most_rounds = 4;
  std::uint64_t spare_bytes = limits::all_inferred_bytes;
  bool lengthened_a_list = true;
  for (int round = 0; round < most_rounds && lengthened_a_list; ++round) {
    lengthened_a_list = raise_sequence_capacities(checker, spare_bytes);
    settle_capacities(checker);
  }
  raise_queue_lengths(checker.program, checker.resolver);
}

}  // namespace gsg::compiler::checking
