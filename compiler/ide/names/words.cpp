// The sets of words that can stand in a slot.

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/targets.hpp"
#include "compiler/ide/names/slot.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::naming {
namespace {

using checking::Blueprint;
using checking::Meaning;
using checking::Unit;

Offers plain_words(const std::vector<std::string_view>& words, Kind kind = Kind::Keyword) {
  Offers offers;
  for (const std::string_view word : words) {
    offers.push_back({.name = std::string(word), .kind = kind});
  }
  return offers;
}

void add_as(Offers& offers, Offer offer, std::string name) {
  offer.name = std::move(name);
  offers.push_back(std::move(offer));
}

const Unit& graph_unit(const Slot& slot) {
  const Unit& unit = *slot.place.unit;
  return unit.outer != nullptr ? *unit.outer : unit;
}

/// A state that is among the siblings of this one, or of one around it, goes by its last name.
Offers target_words(const Slot& slot, bool only_children) {
  const StateId here = slot.place.state;
  const std::string own =
      here != none ? slot.reading->program().states[here].path : std::string(checking::only_layer);
  Offers near;
  Offers far;
  for (const Offer& state : state_offers(*slot.reading, graph_unit(slot))) {
    const std::string_view name = checking::last_name(state.name);
    const std::string parent = state.name.substr(0, state.name.size() - name.size());
    if (only_children ? parent == own + "/" : !parent.empty() && (own + "/").starts_with(parent)) {
      add_as(near, state, std::string(name));
    } else if (!only_children && !parent.empty()) {
      far.push_back(state);
    }
  }
  append(near, std::move(far));
  return near;
}

Offers names_of_kinds(const Slot& slot, const std::vector<Kind>& kinds) {
  Offers offers = slot.reading->names_in_sight(*slot.place.unit);
  std::erase_if(offers,
                [&](const Offer& offer) { return std::ranges::count(kinds, offer.kind) == 0; });
  return offers;
}

/// `Mood.calm` is a label too.
Offers label_words(const Reading& reading, const Type& type) {
  Offers offers = label_offers(reading, type);
  for (const Offer& owner : type_offers(reading)) {
    if (item_type(*owner.type) != type) {
      continue;
    }
    for (const Offer& label : label_offers(reading, type)) {
      add_as(offers, label, owner.name + "." + label.name);
    }
    add_as(offers, owner, owner.name + ".");
  }
  return offers;
}

Offers member_words(const Reading& reading, const Type& type) {
  if (is_struct(type) && type.definition != none) {
    return port_offers(reading, Kind::Field, &reading.system().types[type.definition].fields);
  }
  return has_items(type) ? label_words(reading, is_map(type) ? key_type(type) : item_type(type))
                         : Offers();
}

Offers node_type_words(const Slot& slot, bool of_states) {
  const Reading& reading = *slot.reading;
  const Unit& unit = *slot.place.unit;
  Offers offers;
  for (const Blueprint* user = unit.blueprint; user != nullptr && !of_states;
       user = user->container) {
    append(offers, used_offers(reading, *user));
  }
  for (const NodeType& type : reading.system().node_types) {
    if (type.world_role == WorldRole::None && (type.kind == NodeTypeKind::State) == of_states) {
      offers.push_back(node_type_offer(reading, type));
    }
  }
  if (of_states) {
    return offers;
  }
  const Topology topology = unit.function != none          ? Topology::Flow
                            : unit.blueprint->is_used_file ? unit.blueprint->topology
                                                           : reading.system().topology;
  for (const BuiltInNode& node : built_in_nodes()) {
    if (is_available(node, topology)) {
      offers.push_back({std::string(node.name), Kind::NodeType, std::string(node.category),
                        std::string(node.doc)});
    }
  }
  for (const library::Function& function : library::functions()) {
    if (!function.node_type.empty()) {
      add_as(offers, library_offer(function), std::string(function.node_type));
      offers.back().kind = Kind::NodeType;
    }
  }
  append(offers, unit.blueprint->container != nullptr ? graph_offers(reading) : Offers());
  return offers;
}

/// The `editor` block names a card that is no node or state by its path, as in `outputs/pitch`.
Offers card_words(const Slot& slot) {
  Offers offers;
  for (const Entry& group : slot.place.unit->blueprint->body->entries) {
    for (const Entry& card : group.value.entries) {
      if (const Offer* declared = slot.reading->meaning_within(card.key_span)) {
        add_as(offers, *declared, group.key + "/" + card.key);
      }
    }
  }
  return offers;
}

void add_state_paths(Offers& offers, const Reading& reading, const Unit& unit, bool whole) {
  for (const Offer& state : state_offers(reading, unit)) {
    add_as(offers, state, state.name + "/");
    add_as(offers, state, state.name + (whole ? "" : "."));
  }
}

/// Calls `visit` with each node that has an id, and the unit that it is in.
template <typename Visit>
void for_each_named_node(const Reading& reading, const Visit& visit) {
  for (const Unit& unit : reading.analysis.units) {
    for (const auto& [name, meaning] : unit.names) {
      if (meaning.meaning == Meaning::Node) {
        visit(unit, name_offer(reading, name, meaning));
      }
    }
  }
}

Offers run_node_words(const Slot& slot, const Reading& reading, bool only_hosts) {
  Offers offers;
  for_each_named_node(reading, [&](const Unit& unit, const Offer& node) {
    const std::string name = (&unit == slot.place.unit ? "" : unit.name_prefix) + node.name;
    if (!only_hosts || node.inputs != nullptr) {
      add_as(offers, node, name);
    }
    add_as(offers, node, name + "/");
    add_as(offers, node, name + ".");
  });
  for (const Unit& unit : reading.analysis.units) {
    add_state_paths(offers, reading, unit, false);
  }
  return offers;
}

Offers run_variable_words(const Slot& slot, const Reading& reading) {
  const checking::Analysis& analysis = reading.analysis;
  std::vector<const Unit*> units{analysis.system_unit.get(), analysis.container_unit.get()};
  for (const Unit& unit : analysis.units) {
    units.push_back(&unit);
  }
  Offers offers;
  for (const Unit* unit : units) {
    for (const auto& [name, meaning] : unit->names) {
      const Offer offer = name_offer(reading, name, meaning);
      const bool is_use = offer.node != none && analysis.drafts[offer.node].copy != nullptr;
      if (is_use) {
        add_as(offers, offer, unit->key_prefix + offer.name + "/");
      }
      // A node can be shown if it uses a graph, and marked dirty if it is in a dataflow graph.
      const bool names_node =
          is_use || (offer.node != none && reading.system().topology == Topology::Dataflow);
      if (unit->function == none && (offer.kind == Kind::Variable || names_node)) {
        // The variables of a graph that is tested as a node go by their own names.
        add_as(offers, offer, (unit == slot.place.unit ? "" : unit->key_prefix) + offer.name);
      }
    }
  }
  for (const Offer& graph : graph_offers(reading)) {
    add_as(offers, graph, graph.name + ":");
  }
  return offers;
}

Offers run_output_words(const Slot& slot) {
  Offers offers = output_offers(*slot.reading, *slot.place.unit->blueprint);
  const CheckedProgram& program = slot.reading->program();
  for (Offer& offer : offers) {
    const std::vector<Output>& outputs = program.graphs[slot.place.unit->graph].outputs;
    const auto typed = std::ranges::find(outputs, offer.name, &Output::name);
    offer.type = typed != outputs.end() ? std::optional(typed->type) : std::nullopt;
  }
  return offers;
}

/// The events that final states raise have the name of a state in their own.
Offers completion_words(const Reading& reading) {
  Offers offers;
  for (const State& state : reading.program().states) {
    if (state.done_event != none) {
      add_as(offers,
             declared_offer(reading, Kind::State, checking::last_name(state.path), state.span),
             reading.program().events[state.done_event].name);
    }
  }
  return offers;
}

/// The words of one program. A scenario can also use those of the others in its world.
Offers program_words(Words words, const Slot& slot, const Reading& reading) {
  Offers offers;
  if (words == Words::Events) {
    for (const Event& event : reading.program().events) {
      offers.push_back(event_offer(reading, event));
    }
    append(offers, completion_words(reading));
  } else if (words == Words::HostNodes) {
    offers = run_node_words(slot, reading, true);
    for (const NodeType& type : reading.system().node_types) {
      if (type.world_role == WorldRole::None && type.kind != NodeTypeKind::Formula) {
        offers.push_back(node_type_offer(reading, type));
      }
    }
  } else if (&reading == slot.reading) {
    offers = run_variable_words(slot, reading);
  } else {
    for (const Variable& shared : reading.system().shared) {
      offers.push_back(variable_offer(reading, Kind::Variable, shared));
    }
  }
  return offers;
}

Offers world_words(Words words, const Slot& slot) {
  Offers offers = program_words(words, slot, *slot.reading);
  for (std::size_t index = 0; slot.cast != nullptr && index < slot.cast->programs.size(); ++index) {
    if (const Reading* other = slot.cast->programs[index]; other != slot.reading) {
      append(offers, program_words(words, slot, *other));
    }
  }
  return offers;
}

Offers scenario_words(Words words, const Slot& slot) {
  const Reading& reading = *slot.reading;
  Offers offers;
  switch (words) {
    case Words::RunNodes:
      return run_node_words(slot, reading, false);
    case Words::RunStates:
      for (const Unit& unit : reading.analysis.units) {
        add_state_paths(offers, reading, unit, true);
      }
      return offers;
    case Words::RunOutputs:
      return run_output_words(slot);
    case Words::Functions:
      return reading.functions_in_sight(*slot.place.unit);
    case Words::Options:
      return item_offers(reading);
    case Words::Used:
      offers = used_offers(reading, reading.analysis.blueprints.front());
      append(offers, graph_offers(reading));
      return offers;
    case Words::Steps:
      return plain_words({"tick", "evaluate", "resume", "start", "stop", "recover", "show"});
    default:
      return world_words(words, slot);
  }
}

}  // namespace

Offers words_of(Words words, const Slot& slot) {
  const Reading& reading = *slot.reading;
  Offers offers;
  switch (words) {
    case Words::None:
      return offers;
    case Words::Targets:
    case Words::Children:
      return target_words(slot, words == Words::Children);
    case Words::Variables:
      return names_of_kinds(slot, {Kind::Variable, Kind::Constant});
    case Words::Choices:
      return plain_words(slot.takes == "choice" ? *slot.choices : rule_of(slot).choices);
    case Words::Systems:
      return plain_words(built_in_system_names());
    case Words::Types:
      offers = type_offers(reading);
      append(offers, plain_words(built_in_types(), Kind::Type));
      return offers;
    case Words::Labels:
      return slot.type ? label_words(reading, *slot.type) : offers;
    case Words::Members:
      return slot.type ? member_words(reading, *slot.type) : offers;
    case Words::NodeTypes:
    case Words::Behaviours:
      return node_type_words(slot, words == Words::Behaviours);
    case Words::Graphs:
      return graph_offers(reading);
    case Words::Exits:
      offers = exit_offers(reading, *slot.place.unit->blueprint);
      append(offers, plain_words({"Done", "Failed"}, Kind::Port));
      return offers;
    case Words::Inputs:
    case Words::Outputs:
      return port_offers(reading, Kind::Port, words == Words::Inputs ? slot.inputs : slot.outputs);
    case Words::NodeIds:
      return names_of_kinds(slot, {Kind::Node});
    case Words::StatePaths:
      add_state_paths(offers, reading, *slot.place.unit, true);
      return offers;
    case Words::Cards:
      return card_words(slot);
    default:
      return scenario_words(words, slot);
  }
}

}  // namespace gsg::compiler::naming
