#include "compiler/ide/names/offers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/targets.hpp"
#include "compiler/driver/catalogue.hpp"
#include "compiler/ide/names/study.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::naming {
namespace {

using checking::Blueprint;
using checking::Meaning;

void give_type(Offer& offer, const Type& type) {
  offer.type = type;
  offer.detail = type_name(type, offer.reading->system());
}

std::string list_ports(const std::vector<Port>& ports, const System& system) {
  std::vector<std::string> listed;
  listed.reserve(ports.size());
  for (const Port& port : ports) {
    listed.push_back(fmt::format("{}: {}", port.name, type_name(port.type, system)));
  }
  return fmt::format("{}", fmt::join(listed, ", "));
}

/// One offer for each name under a key of a graph, such as `outputs`.
Offers offers_under(const Reading& reading, const Blueprint& graph, std::string_view key,
                    Kind kind) {
  Offers offers;
  const Tree* mapping = graph.body != nullptr ? graph.body->find(key) : nullptr;
  if (mapping == nullptr) {
    return offers;
  }
  for (const Entry& entry : mapping->entries) {
    if (!is_annotation(entry)) {
      offers.push_back(declared_offer(reading, kind, entry.key, entry.key_span));
      offers.back().detail = entry.value.text;
    }
  }
  return offers;
}

Offer node_offer(const Reading& reading, std::string_view name, const checking::Name& meaning) {
  const Node& node = reading.program().nodes[meaning.index];
  const checking::Draft& draft = reading.analysis.drafts[meaning.index];
  Offer offer = declared_offer(reading, Kind::Node, name, meaning.declaration);
  offer.node = meaning.index;
  offer.doc = descriptor::doc_of(*draft.tree);
  if (draft.form == nullptr) {
    return offer;
  }
  offer.detail = draft.form->own.name;
  // The `was` beside a state's behaviour is the state's own.
  const bool has_was = node.element != none && draft.form->family != checking::Family::Behaviour;
  offer.saved = has_was ? Saved::WithWas : Saved::Never;
  if (node.node_type != none) {
    const PortSet& ports = reading.system().node_types[node.node_type].own;
    offer.inputs = &ports.inputs;
    offer.outputs = &ports.outputs;
  }
  if (node.outputs.size() == 1 && draft.is_defined && !draft.is_broken) {
    offer.type = node.outputs.front().type;
  }
  return offer;
}

/// A `let`, a loop's item or an input of a used dataflow graph, each of which a node computes.
Offer computed_offer(const Reading& reading, std::string_view name, const checking::Name& meaning) {
  const Node& node = reading.program().nodes[meaning.index];
  const checking::Draft& draft = reading.analysis.drafts[meaning.index];
  Offer offer = declared_offer(reading, Kind::Variable, name, meaning.declaration);
  if (meaning.meaning != Meaning::Let) {
    if (!node.outputs.empty() && !draft.is_broken) {
      give_type(offer, node.outputs.front().type);
    }
    return offer;
  }
  const Variable& variable = reading.program().variables[node.variable];
  if (draft.is_defined && !draft.is_broken) {
    give_type(offer, variable.type);
  }
  offer.saved = variable.keeping == Keeping::Held ? Saved::ForGood : Saved::Never;
  return offer;
}

/// Adds an event, struct or table, and then its fields.
void add_with_fields(Offers& offers, const Offer& owner, Saved saved) {
  offers.push_back(owner);
  for (Offer& field : port_offers(*owner.reading, Kind::Field, owner.inputs)) {
    field.saved = saved;
    field.world_name = fmt::format("{}.{}", owner.world_name, field.name);
    offers.push_back(std::move(field));
  }
}

void add_port_sets(Offers& offers, const Reading& reading, const NodeType& type) {
  std::vector<const PortSet*> sets{&type.own};
  for (const PortSet& multiport : type.multiports) {
    sets.push_back(&multiport);
  }
  for (const PortSet* set : sets) {
    for (const std::vector<Port>* ports : {&set->inputs, &set->outputs}) {
      for (Offer& port : port_offers(reading, Kind::Port, ports)) {
        port.saved = type.kind == NodeTypeKind::Formula ? Saved::Never : Saved::ForGood;
        offers.push_back(std::move(port));
      }
    }
  }
}

void add_system_declarations(Offers& offers, const Reading& reading) {
  const System& system = reading.system();
  for (const auto& [word, variables] :
       {std::pair("variable", &system.variables), std::pair("shared", &system.shared)}) {
    for (const Variable& variable : *variables) {
      offers.push_back(variable_offer(reading, Kind::Variable, variable));
      offers.back().world_name = fmt::format("{} {}", word, variable.name);
    }
  }
  for (const Offer& type : type_offers(reading)) {
    add_with_fields(offers, type, is_struct(*type.type) ? Saved::WithWas : Saved::Never);
    append(offers, label_offers(reading, item_type(*type.type)));
  }
  for (const NodeType& type : system.node_types) {
    if (type.world_role == WorldRole::None) {
      offers.push_back(node_type_offer(reading, type));
      add_port_sets(offers, reading, type);
    }
  }
}

void add_graph_declarations(Offers& offers, const Reading& reading, const Blueprint& graph) {
  for (const std::vector<Variable>* variables : {&graph.inputs, &graph.variables}) {
    for (const Variable& variable : *variables) {
      offers.push_back(variable_offer(reading, Kind::Variable, variable));
    }
  }
  for (const Variable& constant : graph.constants) {
    offers.push_back(variable_offer(reading, Kind::Constant, constant));
  }
  append(offers, used_offers(reading, graph));
  append(offers, exit_offers(reading, graph));
  append(offers, output_offers(reading, graph));
}

void add_unit_declarations(Offers& offers, const Reading& reading, const checking::Unit& unit) {
  for (const auto& [name, meaning] : unit.names) {
    offers.push_back(name_offer(reading, name, meaning));
  }
  for (Offer& state : state_offers(reading, unit)) {
    state.name = std::string(checking::last_name(state.name));
    offers.push_back(std::move(state));
  }
}

/// Steps that run several times at once each keep the outside values that they read. A save knows
/// such a value by a name like `ordered.number`, and no `was` applies to that.
void mark_captured_names(Offers& offers, const CheckedProgram& program) {
  std::set<std::string, std::less<>> words;
  for (const Activation& activation : program.activations) {
    for (const auto& [variable, value] : activation.captures) {
      const std::string& name = program.variables[variable].name;
      for (std::size_t start = 0; start < name.size();) {
        const std::size_t end = std::min(name.find_first_of("./[", start), name.size());
        words.insert(name.substr(start, end - start));
        start = end + 1;
      }
    }
  }
  for (Offer& offer : offers) {
    const bool is_local = offer.kind == Kind::Variable && offer.saved == Saved::Never;
    const bool can_be_captured = is_local || offer.kind == Kind::Node ||
                                 offer.kind == Kind::State || offer.kind == Kind::Field;
    offer.saved = can_be_captured && words.contains(offer.name) ? Saved::ForGood : offer.saved;
  }
}

}  // namespace

void append(Offers& offers, Offers more) {
  std::ranges::move(more, std::back_inserter(offers));
}

const Offer* find_offer(const Offers& offers, std::string_view name) {
  const auto found = std::ranges::find(offers, name, &Offer::name);
  return found != offers.end() ? &*found : nullptr;
}

Offer declared_offer(const Reading& reading, Kind kind, std::string_view name, Span around) {
  return {.name = std::string(name),
          .kind = kind,
          .declaration = checking::spelt_within(*reading.sources, around, name),
          .reading = &reading};
}

Offer port_offer(const Reading& reading, Kind kind, const Port& port) {
  Offer offer = declared_offer(reading, kind, port.name, port.span);
  offer.doc = port_doc(port);
  if (!port.formula) {
    give_type(offer, port.type);
  }
  if (port.default_value) {
    offer.detail += " = " + written_default(*port.default_value);
  }
  return offer;
}

Offers port_offers(const Reading& reading, Kind kind, const std::vector<Port>* ports) {
  Offers offers;
  for (std::size_t index = 0; ports != nullptr && index < ports->size(); ++index) {
    offers.push_back(port_offer(reading, kind, (*ports)[index]));
  }
  return offers;
}

Offer variable_offer(const Reading& reading, Kind kind, const Variable& variable) {
  Offer offer = declared_offer(reading, kind, variable.name, variable.span);
  offer.doc = variable.doc;
  offer.saved =
      kind == Kind::Variable && variable.keeping != Keeping::Local ? Saved::WithWas : Saved::Never;
  give_type(offer, variable.type);
  return offer;
}

Offer event_offer(const Reading& reading, const Event& event) {
  Offer offer = declared_offer(reading, Kind::Event, event.name, event.span);
  offer.detail = fmt::format("{{{}}}", list_ports(event.fields, reading.system()));
  offer.doc = event.doc;
  offer.saved = Saved::WithWas;
  offer.world_name = "event " + event.name;
  offer.inputs = &event.fields;
  return offer;
}

Offer node_type_offer(const Reading& reading, const NodeType& type) {
  Offer offer = declared_offer(reading, Kind::NodeType, type.own.name, type.span);
  offer.detail = fmt::format("{} {}({})", kind_name(type.kind), type.own.name,
                             list_ports(type.own.inputs, reading.system()));
  offer.doc = type.doc.empty() ? type.title : type.doc;
  offer.saved = type.kind == NodeTypeKind::Formula ? Saved::Never : Saved::ForGood;
  offer.inputs = &type.own.inputs;
  offer.outputs = &type.own.outputs;
  if (type.own.outputs.size() == 1 && type.kind != NodeTypeKind::Formula) {
    offer.type = type.own.outputs.front().type;
  }
  return offer;
}

Offer function_offer(const Reading& reading, const checking::FunctionDraft& function) {
  const FunctionEntry entry = catalogue_function(*function.entry, "");
  Offer offer = declared_offer(reading, Kind::Function, entry.name, function.entry->key_span);
  offer.detail = signature_of(entry);
  offer.doc = entry.doc;
  offer.inputs = &function.inputs;
  const CheckedProgram& program = reading.program();
  if (function.id != none && program.functions[function.id].result != none) {
    offer.type = program.expressions[program.functions[function.id].result].type;
    offer.detail += " -> " + type_name(*offer.type, program.system);
  }
  return offer;
}

Offer library_offer(const library::Function& function) {
  const FunctionEntry entry = catalogue_function(function);
  return {
      .name = entry.name, .kind = Kind::Function, .detail = signature_of(entry), .doc = entry.doc};
}

Offer name_offer(const Reading& reading, std::string_view name, const checking::Name& meaning) {
  switch (meaning.meaning) {
    case Meaning::Node:
      return node_offer(reading, name, meaning);
    case Meaning::Constant:
      return variable_offer(reading, Kind::Constant,
                            *reading.analysis.constants[meaning.index].declared);
    case Meaning::Variable:
    case Meaning::Input: {
      // The program's own name for it may begin with that of the node that uses its graph.
      Variable variable = reading.program().variables[meaning.index];
      variable.name = name;
      return variable_offer(reading, Kind::Variable, variable);
    }
    case Meaning::Broken:
      return declared_offer(reading, Kind::Variable, name, meaning.declaration);
    default:
      return computed_offer(reading, name, meaning);
  }
}

Offers label_offers(const Reading& reading, const Type& type) {
  if (type == bool_type) {
    return {{.name = "true"}, {.name = "false"}};
  }
  if (type.kind == TypeKind::Handle) {
    return {{.name = "none"}};
  }
  const System& system = reading.system();
  const std::vector<std::string>& labels = labels_of(type, system);
  Offers offers;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    Offer& offer = offers.emplace_back(declared_offer(reading, Kind::Value, labels[index],
                                                      declaration_of_label(type, index, system)));
    give_type(offer, type);
    offer.saved = Saved::ForGood;
    offer.world_name = fmt::format("value {}.{}", offer.detail, offer.name);
  }
  return offers;
}

Offers type_offers(const Reading& reading) {
  const System& system = reading.system();
  Offers offers;
  const auto add = [&](const std::string& name, Span span, const Type& type) -> Offer& {
    Offer& offer = offers.emplace_back(declared_offer(reading, Kind::Type, name, span));
    offer.world_name = "type " + name;
    offer.type = type;
    return offer;
  };
  for (const TypeDefinition& type : system.types) {
    Offer& offer = add(type.name, type.span, type.type);
    offer.inputs = &type.fields;
    offer.detail = is_struct(type.type)  ? "struct {" + list_ports(type.fields, system) + "}"
                   : type.values.empty() ? "handle"
                                         : fmt::format("enum [{}]", fmt::join(type.values, ", "));
  }
  for (std::uint32_t index = 0; index < system.tables.size(); ++index) {
    const TableDefinition& table = system.tables[index];
    // In an expression, a table's name is the list of its rows.
    const Type rows = list_of({.kind = TypeKind::Key, .definition = index}, 0);
    Offer& offer = add(table.name, table.span, rows);
    offer.inputs = &table.columns;
    offer.detail = "table {" + list_ports(table.columns, system) + "}";
  }
  return offers;
}

Offers state_offers(const Reading& reading, const checking::Unit& unit) {
  Offers offers;
  for (const auto& [path, target] : unit.states) {
    const State& state = reading.program().states[target.state];
    const bool is_pseudo = target.pseudo_state != none;
    const Span span = is_pseudo ? state.pseudo_states[target.pseudo_state].span : state.span;
    Offer& offer =
        offers.emplace_back(declared_offer(reading, Kind::State, checking::last_name(path), span));
    offer.name = offer.detail = path;
    offer.saved = is_pseudo ? Saved::Never : Saved::WithWas;
  }
  std::ranges::sort(offers, {}, &Offer::name);
  return offers;
}

Offers graph_offers(const Reading& reading) {
  Offers offers;
  for (const Blueprint* graph : reading.analysis.blueprints.front().graphs) {
    offers.push_back(declared_offer(reading, Kind::Graph, graph->name, graph->span));
    offers.back().doc = descriptor::doc_of(*graph->body);
    offers.back().saved = Saved::WithWas;
  }
  return offers;
}

Offers used_offers(const Reading& reading, const Blueprint& user) {
  Offers offers = offers_under(reading, user, "uses", Kind::NodeType);
  append(offers, offers_under(reading, user, "creates", Kind::NodeType));
  for (Offer& offer : offers) {
    offer.saved = Saved::ForGood;
    const auto used = user.uses.find(offer.name);
    if (used != user.uses.end() && used->second != nullptr) {
      offer.doc = descriptor::doc_of(*used->second->body);
    }
  }
  return offers;
}

Offers exit_offers(const Reading& reading, const Blueprint& graph) {
  Offers offers;
  const Tree* exits = graph.body != nullptr ? graph.body->find("exits") : nullptr;
  for (std::size_t index = 0; exits != nullptr && index < exits->items.size(); ++index) {
    const Tree& exit = exits->items[index];
    offers.push_back(declared_offer(reading, Kind::Port, exit.text, exit.span));
    offers.back().detail = "trigger";
    offers.back().saved = Saved::ForGood;
  }
  return offers;
}

Offers output_offers(const Reading& reading, const Blueprint& graph) {
  Offers offers = offers_under(reading, graph, "outputs", Kind::Port);
  for (Offer& output : offers) {
    // A node that uses a flow graph keeps what that last gave.
    output.saved = graph.topology == Topology::Flow ? Saved::ForGood : Saved::Never;
  }
  return offers;
}

Offers item_offers(const Reading& reading) {
  Offers offers;
  for (NodeId id = 0; id < reading.analysis.drafts.size(); ++id) {
    const std::vector<Item>& items = reading.program().nodes[id].items;
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (!items[index].id.empty()) {
        const Span span = reading.analysis.drafts[id].items[index]->find("id")->span;
        offers.push_back(declared_offer(reading, Kind::Item, items[index].id, span));
        offers.back().saved = items[index].element != none ? Saved::WithWas : Saved::Never;
        offers.back().node = id;
      }
    }
  }
  return offers;
}

Offers all_declared(const Reading& reading) {
  const checking::Analysis& analysis = reading.analysis;
  Offers offers;
  add_system_declarations(offers, reading);
  for (const Event& event : reading.program().events) {
    add_with_fields(offers, event_offer(reading, event), Saved::WithWas);
  }
  for (const Blueprint& graph : analysis.blueprints) {
    add_graph_declarations(offers, reading, graph);
  }
  add_unit_declarations(offers, reading, *analysis.system_unit);
  add_unit_declarations(offers, reading, *analysis.container_unit);
  for (const checking::Unit& unit : analysis.units) {
    add_unit_declarations(offers, reading, unit);
  }
  for (const auto& [node, let] : analysis.lets) {
    offers.push_back(name_offer(reading, let.name, let.meaning));
  }
  for (const checking::FunctionDraft& function : analysis.function_drafts) {
    offers.push_back(function_offer(reading, function));
  }
  append(offers, graph_offers(reading));
  append(offers, item_offers(reading));
  mark_captured_names(offers, reading.program());
  std::erase_if(offers, [](const Offer& offer) { return offer.declaration.length == 0; });
  return offers;
}

}  // namespace gsg::compiler::naming
