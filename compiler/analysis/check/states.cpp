#include "compiler/analysis/check/states.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/declare.hpp"
#include "compiler/analysis/check/deferrals.hpp"
#include "compiler/analysis/check/event_patterns.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/targets.hpp"
#include "compiler/analysis/check/transitions.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

struct WrittenState {
  std::string_view name;
  Span span;
  const Tree* tree = nullptr;
  bool is_layer = false;
  /// It is the layer that a graph's own `states` make, so its mapping is the graph's.
  bool is_implied = false;
  std::int64_t priority = 0;
  StateId id = none;
  /// One for each of the state's `pseudo_states`.
  std::vector<const Tree*> pseudo_states;
  /// The paths that it had before it or a state around it was renamed.
  std::vector<std::string> earlier_paths;
};

bool is_pseudo_state(const Tree& tree) {
  return tree.find("history") != nullptr && tree.find("to") != nullptr;
}

History read_history(const Tree& tree, Diagnostics& diagnostics) {
  constexpr std::array<std::string_view, 2> depths{"shallow", "deep"};
  const auto depth = word_setting(tree, "history", depths, diagnostics);
  if (!depth) {
    return History::None;
  }
  return depths[*depth] == "deep" ? History::Deep : History::Shallow;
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
    yield_claimed_paths();
    return std::move(written_);
  }

 private:
  /// A path that one state names under `was` doesn't go to another that only has its last name.
  void yield_claimed_paths() {
    std::set<std::string> claimed;
    for (const WrittenState& state : written_) {
      if (state.tree->find("was") != nullptr) {
        claimed.insert(state.earlier_paths.begin(), state.earlier_paths.end());
      }
    }
    for (WrittenState& state : written_) {
      if (state.tree->find("was") == nullptr) {
        std::erase_if(state.earlier_paths,
                      [&](const auto& path) { return claimed.contains(path); });
      }
    }
  }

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
      if (parent != none && is_pseudo_state(entry->value)) {
        add_pseudo_state(*entry, parent);
        continue;
      }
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

  /// Comes before any child is added, so the parent is the last that was written.
  void add_pseudo_state(const Entry& entry, StateId parent) {
    State& state = checker_->program.states[parent];
    const auto index = static_cast<std::uint32_t>(state.pseudo_states.size());
    unit_->states.emplace(state.path + "/" + entry.key, Target{parent, index});
    state.pseudo_states.push_back(
        {entry.key, entry.key_span, read_history(entry.value, checker_->diagnostics)});
    written_.back().pseudo_states.push_back(&entry.value);
  }

  State identify(WrittenState& written, StateId parent) {
    if (written.name.find('/') != std::string_view::npos) {
      checker_->report(codes::bad_state, written.span,
                       "a state's name can't hold a '/', which divides a path");
    }
    State state{.span = written.span,
                .graph = unit_->graph,
                .parent = parent,
                .is_layer = written.is_layer};
    state.path = parent != none ? checker_->program.states[parent].path + "/" : "";
    state.path += written.name;
    state.key = unit_->key_prefix + state.path;
    written.earlier_paths = find_earlier_paths(written, parent);
    std::erase(written.earlier_paths, state.path);
    state.was = unit_->was_prefix;
    state.was += written.earlier_paths.empty() ? state.path : written.earlier_paths.front();
    if (state.was == state.key) {
      state.was.clear();
    }
    return state;
  }

  /// Each of its names under each of its parent's paths. The earliest come first.
  std::vector<std::string> find_earlier_paths(const WrittenState& written, StateId parent) const {
    // Their number doubles with each renamed state around this one.
    constexpr std::size_t most_parent_paths = 64;
    std::vector<std::string> names;
    // The mapping of an implied layer is its graph's, and so is any `was` in it.
    if (!written.is_implied) {
      names = names_setting(*written.tree, "was", checker_->diagnostics);
    }
    names.emplace_back(written.name);
    if (parent == none) {
      return names;
    }
    std::vector<std::string> parent_paths = written_[parent - written_.front().id].earlier_paths;
    parent_paths.resize(std::min(parent_paths.size(), most_parent_paths));
    parent_paths.push_back(checker_->program.states[parent].path);
    std::vector<std::string> paths;
    for (const std::string& name : names) {
      // A state that has moved gives its whole earlier path.
      if (name.find('/') != std::string::npos) {
        paths.push_back(name);
        continue;
      }
      for (const std::string& parent_path : parent_paths) {
        paths.push_back(fmt::format("{}/{}", parent_path, name));
      }
    }
    return paths;
  }

  StateId add_state(WrittenState written, StateId parent) {
    std::vector<State>& states = checker_->program.states;
    const auto id = static_cast<StateId>(states.size());
    states.push_back(identify(written, parent));
    unit_->states.emplace(states[id].path, Target{id});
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

/// Reads the `to` and `do` of a mapping that the state has under `name`.
DefaultEntry read_default_entry(Checker& checker, const Tree& tree, Owner owner,
                                std::string_view name) {
  DefaultEntry entry;
  if (const Tree* to = tree.find("to")) {
    entry.targets = read_targets_within(checker, owner.place, *to, "to");
  } else {
    checker.report(codes::bad_state, tree.span, fmt::format("this '{}' needs a 'to'", name));
  }
  if (const Tree* steps = tree.find("do")) {
    owner.name = fmt::format("{}.{}", owner.name, name);
    entry.steps = declare_state_steps(checker, *steps, owner, "do", ListRole::Instant);
  }
  return entry;
}

void read_pseudo_states(Checker& checker, const WrittenState& written, const Owner& owner) {
  State& state = checker.program.states[written.id];
  for (std::size_t index = 0; index < state.pseudo_states.size(); ++index) {
    const Tree& tree = *written.pseudo_states[index];
    PseudoState& pseudo_state = state.pseudo_states[index];
    expect_keys(tree, key_names(Mapping::PseudoState), "a history pseudo-state",
                checker.diagnostics);
    pseudo_state.first_time = read_default_entry(checker, tree, owner, pseudo_state.name);
    std::vector<Target>& targets = pseudo_state.first_time.targets;
    if (std::erase_if(targets, [&](Target target) { return target.state == written.id; }) > 0) {
      checker.report(codes::bad_state, tree.find("to")->span,
                     "a history pseudo-state can't go to itself or to one beside it; name a state");
    }
  }
}

StateId find_initial_child(const std::vector<State>& states, StateId id) {
  const State& state = states[id];
  if (state.children.empty() || state.is_parallel) {
    return none;
  }
  const std::vector<Target>* targets = &state.default_entry.targets;
  if (!targets->empty() && targets->front().state == id) {
    targets = &state.pseudo_states[targets->front().pseudo_state].first_time.targets;
  }
  StateId child = targets->empty() ? state.children.front() : targets->front().state;
  while (states[child].parent != id) {
    child = states[child].parent;
  }
  return child;
}

void read_initial(Checker& checker, const Tree* written, const Owner& owner) {
  State& state = checker.program.states[owner.place.state];
  if (written != nullptr && (state.children.empty() || state.is_parallel)) {
    checker.report(codes::bad_state, written->span,
                   "'initial' picks one of a state's 'states', and this has none");
  } else if (written != nullptr && written->is_mapping()) {
    expect_keys(*written, key_names(Mapping::Initial), "'initial'", checker.diagnostics);
    state.default_entry = read_default_entry(checker, *written, owner, "initial");
  } else if (written != nullptr) {
    state.default_entry.targets = read_targets_within(checker, owner.place, *written, "initial");
  }
  state.initial = find_initial_child(checker.program.states, owner.place.state);
  if (state.initial != none && state.default_entry.targets.empty()) {
    state.default_entry.targets = {{state.initial}};
  }
}

void read_state_settings(Checker& checker, const WrittenState& written) {
  if (written.is_implied) {
    return;
  }
  const Tree& tree = *written.tree;
  State& state = checker.program.states[written.id];
  state.is_final = read_flag(tree, "final", checker.diagnostics);
  if (state.is_final && (state.is_layer || !state.children.empty())) {
    checker.report(codes::bad_state, tree.find("final")->span,
                   "only a state with no children, and no layer, can be final");
  }
  state.history = read_history(tree, checker.diagnostics);
  if (state.history != History::None && state.children.empty()) {
    checker.report(codes::bad_state, tree.find("history")->span,
                   "'history' remembers a state's active child, and this has no children; move it "
                   "to the parent, or add a 'to' to make this a pseudo-state");
  }
}

void declare_state_contents(Checker& checker, Unit& unit, const WrittenState& written) {
  const Tree& tree = *written.tree;
  // Nothing below adds a state, so this stays valid.
  State& state = checker.program.states[written.id];
  state.element = outline_member(
      checker, {ElementKind::State, unit.element, state.path, unit.key_prefix, state.span},
      written.earlier_paths);
  // Layers have no marks, which would otherwise bring them into a save.
  checker.program.outline.elements[state.element].is_always_saved = state.is_layer;
  const Owner owner{
      {.unit = &unit, .state = written.id}, state.path, state.key, state.was, state.element};
  read_pseudo_states(checker, written, owner);
  read_initial(checker, tree.find("initial"), owner);
  if (written.is_implied) {
    declare_transitions(checker, tree.find("any"), owner, true);
    return;
  }
  const auto& keys = key_names(state.is_layer ? Mapping::Layer : Mapping::State);
  if (tree.find("type") != nullptr) {
    state.behaviour = declare_behaviour(checker, tree, owner, keys);
  } else if (tree.is_mapping()) {
    expect_keys(tree, keys, state.is_layer ? "a layer" : "a state", checker.diagnostics);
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
    } else if (key == "defer") {
      declare_deferrals(checker, value, written.id);
    }
  }
}

}  // namespace

void declare_states(Checker& checker, Unit& unit) {
  std::vector<WrittenState> states = StateTreeBuilder(checker, unit).build();
  // Nodes are numbered as written, whatever the priorities of their layers.
  std::ranges::sort(
      states, {}, [](const WrittenState& state) { return std::pair(state.span.offset, state.id); });
  for (const WrittenState& state : states) {
    read_state_settings(checker, state);
    add_completion_name(checker, state.id);
  }
  for (const WrittenState& state : states) {
    declare_state_contents(checker, unit, state);
  }
}

}  // namespace gsg::compiler::checking
