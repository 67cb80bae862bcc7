#include "compiler/check/states.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/check/codes.hpp"
#include "compiler/check/declare.hpp"
#include "compiler/check/settings.hpp"
#include "compiler/check/transitions.hpp"

namespace gsg::compiler::checking {
namespace {

constexpr std::string_view only_layer = "Main";

struct WrittenState {
  std::string_view name;
  Span span;
  const Tree* tree = nullptr;
  bool is_layer = false;
  /// It is the layer that a graph's own `states` make, so its mapping is the graph's.
  bool is_implied = false;
  std::int64_t priority = 0;
  StateId id = none;
};

std::vector<std::string_view> state_keys(bool is_layer) {
  std::vector<std::string_view> keys{"enter",  "tick",    "exit",   "transitions",
                                     "states", "initial", "layers", "history",
                                     "final",  "type",    "was"};
  if (is_layer) {
    keys.insert(keys.end(), {"priority", "any"});
  }
  return keys;
}

std::string_view last_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

/// Numbers the states depth first. Their contents wait until all have paths.
class StateTreeBuilder {
 public:
  StateTreeBuilder(Checker& checker, Unit& unit) : checker_(&checker), unit_(&unit) {}

  std::vector<WrittenState> build() {
    const Tree& body = *unit_->blueprint->body;
    std::vector<StateId> layers;
    if (const Entry* states = find_entry(body, "states")) {
      layers = {add_state({only_layer, states->key_span, &body, true, true}, none)};
    } else if (const Tree* written = body.find("layers")) {
      layers = add_children(*written, none, true);
      report_keys_of_main(body);
    }
    const bool has_one_empty_layer = layers.size() == 1 && written_.front().is_implied &&
                                     checker_->program.states[layers.front()].children.empty();
    if (layers.empty() || has_one_empty_layer) {
      checker_->report(codes::bad_state, unit_->blueprint->span,
                       "a state machine needs at least one state, under 'states' or 'layers'");
    }
    checker_->program.graphs[unit_->graph].layers = std::move(layers);
    return std::move(written_);
  }

 private:
  void report_keys_of_main(const Tree& body) {
    for (const std::string_view key : {"initial", "any"}) {
      if (const Entry* entry = find_entry(body, key)) {
        checker_->report(codes::bad_state, entry->key_span,
                         fmt::format("'{}' belongs inside one of the layers", key));
      }
    }
  }

  std::vector<StateId> add_children(const Tree& mapping, StateId parent, bool are_layers) {
    Diagnostics& diagnostics = checker_->diagnostics;
    std::vector<WrittenState> children;
    for (const Entry* entry :
         declarations_in(&mapping, are_layers ? "'layers'" : "'states'", diagnostics)) {
      expect_mapping(entry->value, are_layers ? "a layer" : "a state", diagnostics);
      children.push_back({.name = entry->key,
                          .span = entry->key_span,
                          .tree = &entry->value,
                          .is_layer = are_layers,
                          .priority = are_layers ? read_priority(entry->value, diagnostics) : 0});
    }
    if (are_layers && children.size() > 1 && !checker_->program.system.features.parallel_layers) {
      checker_->report_feature("parallel_layers", "a second layer", children[1].span);
    }
    // The trees are entries of one mapping, so their addresses rise as written.
    std::ranges::sort(children, {}, [](const WrittenState& child) {
      return std::pair(child.priority, child.tree);
    });
    std::vector<StateId> ids;
    ids.reserve(children.size());
    for (const WrittenState& child : children) {
      ids.push_back(add_state(child, parent));
    }
    return ids;
  }

  State identify(const WrittenState& written, StateId parent) {
    if (written.name.find('/') != std::string_view::npos) {
      checker_->report(codes::bad_state, written.span,
                       "a state's name can't hold a '/', which divides a path");
    }
    State state{.span = written.span,
                .graph = unit_->graph,
                .parent = parent,
                .is_layer = written.is_layer};
    std::string was_prefix = unit_->key_prefix;
    if (parent != none) {
      const State& outer = checker_->program.states[parent];
      state.path = outer.path + "/";
      was_prefix = (outer.was.empty() ? outer.key : outer.was) + "/";
    }
    state.path += written.name;
    state.key = unit_->key_prefix + state.path;
    const std::string_view was = read_name(written.tree->find("was"), "was", checker_->diagnostics);
    // A state that has moved gives its whole earlier path.
    const bool has_moved = was.find('/') != std::string_view::npos;
    state.was = (has_moved ? unit_->key_prefix : was_prefix);
    state.was += was.empty() ? written.name : was;
    if (state.was == state.key) {
      state.was.clear();
    }
    return state;
  }

  StateId add_state(WrittenState written, StateId parent) {
    std::vector<State>& states = checker_->program.states;
    const auto id = static_cast<StateId>(states.size());
    states.push_back(identify(written, parent));
    unit_->states.emplace(states[id].path, id);
    written.id = id;
    written_.push_back(written);
    const Entry* children = find_entry(*written.tree, "states");
    const Entry* layers = find_entry(*written.tree, "layers");
    if (children != nullptr && layers != nullptr) {
      checker_->report(codes::bad_state, layers->key_span,
                       "write either 'states' or 'layers' here; to have both, put the states in "
                       "one more layer");
    }
    const Entry* nested = children != nullptr ? children : layers;
    if (nested == nullptr) {
      return id;
    }
    if (!written.is_layer && !checker_->program.system.features.hierarchical_states) {
      checker_->report_feature("hierarchical_states", "a state inside a state", nested->key_span);
    }
    std::vector<StateId> ids = add_children(nested->value, id, nested == layers);
    states[id].is_parallel = nested == layers && !ids.empty();
    states[id].children = std::move(ids);
    return id;
  }

  Checker* checker_;
  Unit* unit_;
  std::vector<WrittenState> written_;
};

StateId read_initial(Checker& checker, const Unit& unit, const State& state, const Tree* written) {
  const bool chooses = !state.children.empty() && !state.is_parallel;
  const std::string_view name = read_name(written, "initial", checker.diagnostics);
  if (name.empty()) {
    return chooses ? state.children.front() : none;
  }
  if (!chooses) {
    checker.report(codes::bad_state, written->span,
                   "'initial' picks one of a state's 'states', and this has none");
    return none;
  }
  const auto found = unit.states.find(fmt::format("{}/{}", state.path, name));
  if (found != unit.states.end() && name == last_name(name)) {
    return found->second;
  }
  std::vector<std::string_view> names;
  names.reserve(state.children.size());
  for (const StateId child : state.children) {
    names.push_back(last_name(checker.program.states[child].path));
  }
  checker.report(
      codes::unknown_state, written->span,
      fmt::format("'{}' has no child '{}'{}", state.path, name, offer_choices(name, names)));
  return state.children.front();
}

void read_state_settings(Checker& checker, const Unit& unit, const WrittenState& written) {
  const Tree& tree = *written.tree;
  State& state = checker.program.states[written.id];
  state.initial = read_initial(checker, unit, state, tree.find("initial"));
  if (written.is_implied) {
    return;
  }
  state.is_final = read_flag(tree, "final", checker.diagnostics);
  if (state.is_final && (state.is_layer || !state.children.empty())) {
    checker.report(codes::bad_state, tree.find("final")->span,
                   "only a state with no children, and no layer, can be final");
  }
  constexpr std::array<std::string_view, 2> depths{"shallow", "deep"};
  const auto depth = word_setting(tree, "history", depths, checker.diagnostics);
  if (depth && state.children.empty()) {
    checker.report(codes::bad_state, tree.find("history")->span,
                   "'history' remembers a state's active child, and this has no children; move it "
                   "to the parent");
  } else if (depth) {
    state.history = depths[*depth] == "deep" ? History::Deep : History::Shallow;
  }
}

void declare_state_contents(Checker& checker, Unit& unit, const WrittenState& written) {
  read_state_settings(checker, unit, written);
  const Tree& tree = *written.tree;
  // Nothing below adds a state, so this stays valid.
  State& state = checker.program.states[written.id];
  const Owner owner{{.unit = &unit, .state = written.id}, state.path, state.key, state.was};
  if (written.is_implied) {
    declare_transitions(checker, tree.find("any"), owner, true);
    return;
  }
  if (tree.find("type") != nullptr) {
    state.behaviour = declare_behaviour(checker, tree, owner, state_keys(state.is_layer));
  } else if (tree.is_mapping()) {
    expect_keys(tree, state_keys(state.is_layer), state.is_layer ? "a layer" : "a state",
                checker.diagnostics);
  }
  for (const auto& [key, key_span, value] : tree.entries) {
    if (key == "enter") {
      state.enter = declare_state_steps(checker, value, owner, key, ListRole::Enter);
    } else if (key == "tick") {
      state.tick = declare_state_steps(checker, value, owner, key, ListRole::Instant);
    } else if (key == "exit") {
      state.exit = declare_state_steps(checker, value, owner, key, ListRole::Instant);
    } else if (key == "transitions" || (key == "any" && state.is_layer)) {
      declare_transitions(checker, &value, owner, key == "any");
    }
  }
}

std::string advise_on_state(const Checker& checker, const Unit& unit, std::string_view name) {
  if (!checker.can_search(checker.program.states.size())) {
    return "";
  }
  std::vector<std::string_view> names;
  for (const State& state : checker.program.states) {
    if (state.graph != unit.graph) {
      continue;
    }
    if (last_name(state.path) == last_name(name)) {
      return fmt::format("; did you mean '{}'?", state.path);
    }
    names.push_back(name == last_name(name) ? last_name(state.path) : state.path);
  }
  return suggest(name, names);
}

}  // namespace

void declare_states(Checker& checker, Unit& unit) {
  std::vector<WrittenState> states = StateTreeBuilder(checker, unit).build();
  // Nodes are numbered as written, whatever the priorities of their layers.
  std::ranges::sort(
      states, {}, [](const WrittenState& state) { return std::pair(state.span.offset, state.id); });
  for (const WrittenState& state : states) {
    declare_state_contents(checker, unit, state);
  }
}

StateId find_state(Checker& checker, const Place& place, std::string_view name, Span span) {
  const std::vector<State>& states = checker.program.states;
  std::vector<std::string_view> parents;
  if (place.state != none) {
    for (StateId outer = states[place.state].parent; outer != none; outer = states[outer].parent) {
      parents.push_back(states[outer].path);
    }
    parents.insert(place.in_any ? parents.begin() : parents.end(), states[place.state].path);
  }
  const auto& paths = place.unit->states;
  // A whole path means the same wherever it is written.
  const auto whole = paths.find(std::string(name));
  if (whole != paths.end() && name != last_name(name)) {
    return whole->second;
  }
  if (place.unit->blueprint->body->find("states") != nullptr) {
    parents.push_back(only_layer);
  }
  for (const std::string_view parent : parents) {
    if (const auto found = paths.find(fmt::format("{}/{}", parent, name)); found != paths.end()) {
      return found->second;
    }
  }
  if (whole != paths.end()) {
    return whole->second;
  }
  checker.report(codes::unknown_state, span,
                 fmt::format("there is no state '{}' here{}", name,
                             advise_on_state(checker, *place.unit, name)));
  return none;
}

}  // namespace gsg::compiler::checking
