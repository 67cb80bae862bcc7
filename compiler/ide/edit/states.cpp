#include "compiler/ide/edit/states.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/starting_values.hpp"
#include "compiler/ide/edit/state_names.hpp"
#include "compiler/ide/edit/values.hpp"

namespace gsg::compiler::ide::edit {
namespace {

std::string first_state_in(const Piece* states) {
  for (const Piece& state : members_in(states)) {
    if (!is_aside(state) && !is_history_state(state)) {
      return state.key;
    }
  }
  return "";
}

Spot find_parent_of_states(Editing& editing, const Path& path) {
  Spot parent = editing.locate(path);
  if (parent.role == Role::States) {
    parent = Spot(*parent.parent);
  }
  const bool is_machine = editing.vocabulary().system().topology == Topology::StateMachine;
  const bool is_graph = parent.role == Role::Graph && parent.piece != nullptr &&
                        parent.piece->find("graphs") == nullptr;
  if (!is_machine || parent.piece == nullptr || !(is_graph || parent.role == Role::State) ||
      is_history_state(*parent.piece)) {
    throw Refusal{"Only a state machine, a layer or a state can hold states."};
  }
  if (parent.piece->text_of("final") == "true") {
    throw Refusal{"A final state can't hold other states."};
  }
  return parent;
}

/// A name that is made up differs from that of every state in the graph, so no name changes its
/// meaning.
std::string fresh_state_name(Editing& editing, const Spot& parent, const std::string& wish,
                             std::string_view hint) {
  NameSet taken = keys_in(editing.locate(children_path(parent)).piece);
  editing.walk(parent.graph(), [&](const Spot& spot) {
    if (spot.role == Role::State && wish.empty()) {
      taken.emplace(spot.key());
    }
    return spot.role == Role::Graph || spot.role == Role::States || spot.role == Role::State;
  });
  if (wish.find('/') != std::string::npos) {
    throw Refusal{"The name of a state can't hold a '/'."};
  }
  return claim_name(wish.empty() ? hint : wish, taken);
}

/// Makes a layer named Main of a parent's states.
void put_states_in_layer(Editing& editing, const Path& path) {
  const Spot parent = editing.find(path);
  const std::string old_name = full_state_name(parent);
  std::vector<std::pair<LayoutKeys, std::string>> children;
  for (const Piece& state : parent.piece->find("states")->members) {
    if (!is_aside(state) && parent.role == Role::State) {
      children.emplace_back(layout_keys_of(editing.find(path / "states" / state.key)), state.key);
    }
  }
  Piece layer = new_mapping(Wish::LinesAlways);
  std::size_t place = nowhere;
  for (std::size_t index = parent.piece->members.size(); index-- > 0;) {
    const std::string& key = parent.piece->members[index].key;
    if (key == "states" || key == "initial" || (key == "any" && parent.role == Role::Graph)) {
      put(layer, take(*parent.piece, index), 0);
      place = index;
    }
  }
  set_entry(set_entry(*parent.piece, "layers", new_mapping(Wish::LinesAlways), place), "Main",
            std::move(layer));
  // The states of a graph were in a layer of that name all along, but those of a state have moved.
  for (const auto& [old_keys, name] : children) {
    const Spot state = editing.find(path / "layers" / "Main" / "states" / name);
    if (!is_history_state(*state.piece)) {
      add_earlier_name(state, fmt::format("{}/{}", old_name, name));
    }
    move_placements(editing.root(), old_keys, layout_keys_of(state));
  }
}

std::string top_layer_of(const Spot& state) {
  const std::string name = full_state_name(state);
  return name.substr(0, name.find('/'));
}

void point_at_state(Editing& editing, const Path& place, const Path& target) {
  const Spot state = editing.find(target, Role::State, "a state");
  const Spot spot = editing.locate(place);
  const Spot* source = spot.outer(Role::State);
  if (state.graph().piece != spot.graph().piece ||
      top_layer_of(state) != top_layer_of(source != nullptr ? *source : spot.graph())) {
    throw Refusal{"A transition can't leave its layer. Send an event that the other layer takes."};
  }
  if (full_state_name(state) == top_layer_of(state)) {
    throw Refusal{"A layer is always active, so lead to a state in it."};
  }
  const StateIndex index(editing, spot.graph());
  const std::string name = index.spell(spot, state.piece->tag);
  if (name.empty()) {
    throw Refusal{"That state is not inside the one that would begin in it."};
  }
  write_value(editing, place, plain(name));
}

}  // namespace

Spot parent_for_states(Editing& editing, const Path& parent) {
  Spot spot = find_parent_of_states(editing, parent);
  const std::string layer = first_state_in(spot.piece->find("layers"));
  return layer.empty() ? spot : parent_for_states(editing, spot.path() / "layers" / layer);
}

std::string implied_initial(const Piece& parent) {
  return parent.find("initial") == nullptr ? first_state_in(parent.find("states")) : "";
}

void keep_initial(Editing& editing, const Path& parent, const std::string& child) {
  const Piece& written = *editing.find(parent).piece;
  const Piece* states = written.find("states");
  if (!child.empty() && states != nullptr && states->find(child) != nullptr &&
      implied_initial(written) != child) {
    write_value(editing, parent / "initial", plain(child));
  }
}

void add_state(Editing& editing, const Request& request) {
  Piece values = request.value("values");
  editing.learn_types_in(values);
  const Slot slot = request.slot("to");
  const Spot parent = parent_for_states(editing, slot.parent);
  const Path parent_path = parent.path();
  const std::string first = first_state_in(parent.piece->find("states"));
  const std::string initial = implied_initial(*parent.piece);
  const bool is_history = values.find("history") != nullptr;
  if (is_history && values.find("to") == nullptr) {
    if (first.empty()) {
      throw Refusal{"A history state needs another state beside it, to lead to the first time."};
    }
    set_entry(values, "to", plain(first));
  }
  StateReferences references(editing);
  references.remember(parent.graph());
  Piece state = new_mapping();
  state.key = fresh_state_name(editing, parent, request.text_or("id", ""),
                               is_history                        ? "History"
                               : values.find("final") != nullptr ? "Done"
                                                                 : "State");
  const Path path = parent_path / "states" / state.key;
  if (const Piece* type = values.find("type")) {
    set_entry(state, "type", *type);
  }
  editing.mark_as_made(editing.insert({parent_path / "states", slot.index}, std::move(state)));
  write_values(editing, path, values);
  fill_required_inputs(editing, path);
  keep_initial(editing, parent_path, initial);
  references.restore(editing.find(path).graph());
  place_at(editing.root(), layout_keys_of(editing.find(path)), request.point("at"));
}

void add_layer(Editing& editing, const Request& request) {
  Slot slot = request.slot("to");
  const Spot parent = find_parent_of_states(editing, slot.parent);
  const Path parent_path = parent.path();
  StateReferences references(editing);
  references.remember(parent.graph());
  if (!first_state_in(parent.piece->find("states")).empty()) {
    put_states_in_layer(editing, parent_path);
    slot.index = slot.index == 0 ? 0 : nowhere;
  } else {
    remove_entry(*parent.piece, "states");
  }
  Piece layer = starting_graph(Topology::StateMachine);
  layer.key =
      fresh_state_name(editing, editing.find(parent_path), request.text_or("id", ""), "Layer");
  const Path path = parent_path / "layers" / layer.key;
  editing.mark_as_made(editing.insert({parent_path / "layers", slot.index}, std::move(layer)));
  references.restore(editing.find(path).graph());
  place_at(editing.root(), layout_keys_of(editing.find(path)), request.point("at"));
}

void add_transition(Editing& editing, const Request& request) {
  const Spot from = editing.locate(request.path("from"));
  if (from.role == Role::State && from.piece != nullptr && is_history_state(*from.piece)) {
    point_at_state(editing, from.path() / "to", request.path("to"));
    return;
  }
  const bool is_any = request.flag("any") || from.role == Role::Graph;
  const Path list =
      from.role == Role::Transitions ? from.path() : from.path() / (is_any ? "any" : "transitions");
  const Spot written = editing.locate(list);
  if (written.role != Role::Transitions) {
    throw Refusal{"A transition can only start at a state or a layer."};
  }
  const Path path = list / (written.piece != nullptr ? written.piece->members.size() : 0);
  editing.mark_as_made(editing.insert({list}, new_mapping()));
  if (request.has("to")) {
    point_at_state(editing, path / "to", request.path("to"));
  } else {
    set_entry(*editing.find(path).piece, "do", new_list());
  }
  write_values(editing, path, request.value("values"));
}

void set_target(Editing& editing, const Request& request) {
  const Path path = request.path("transition");
  const Spot transition = editing.find(path);
  if (transition.role != Role::Transition && !is_history_state(*transition.piece)) {
    throw Refusal{"Only a transition or a history state leads to a state."};
  }
  editing.mark_as_made(*transition.piece);
  if (request.has("to")) {
    point_at_state(editing, path / "to", request.path("to"));
  } else if (transition.parent->role == Role::Transitions) {
    remove_entry(*transition.piece, "to");
    if (transition.piece->find("do") == nullptr) {
      set_entry(*transition.piece, "do", new_list());
    }
  } else {
    throw Refusal{"This must lead to some state."};
  }
}

void set_initial(Editing& editing, const Request& request) {
  const Spot state = editing.find(request.path("state"), Role::State, "a state");
  if (state.parent->key() == "layers") {
    throw Refusal{"Layers are all active together, so none comes first."};
  }
  const Spot& parent = *state.parent->parent;
  const Piece* initial = parent.piece->find("initial");
  const std::string name(state.key());
  if (initial != nullptr && initial->is_mapping()) {
    write_value(editing, parent.path() / "initial" / "to", plain(name));
  } else if (implied_initial(*parent.piece) != name) {
    write_value(editing, parent.path() / "initial", plain(name));
  }
}

}  // namespace gsg::compiler::ide::edit
