#include "compiler/analysis/check/targets.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <span>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/settings.hpp"

namespace gsg::compiler::checking {
namespace {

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

Target find_target_within(Checker& checker, const Place& place, std::string_view name, Span span) {
  const State& state = checker.program.states[place.state];
  const std::string prefix = state.path + "/";
  const auto& paths = place.unit->states;
  const Target* found = paths.find(prefix + std::string(name));
  if (found == nullptr && name.starts_with(prefix)) {
    found = paths.find(name);
  }
  if (found != nullptr) {
    note_state_use(checker, *found, name, span);
    return *found;
  }
  std::vector<std::string_view> names;
  names.reserve(state.children.size());
  for (const StateId child : state.children) {
    names.push_back(last_name(checker.program.states[child].path));
  }
  checker.report(
      codes::unknown_state, span,
      fmt::format("'{}' has no child '{}'{}", state.path, name, offer_choices(name, names)));
  return {};
}

/// What the targets so far need of each state around them: that it enters a certain child, or,
/// where the value is `none`, that its history decides everything within it.
using Claims = std::map<StateId, StateId>;

/// False if the target contradicts an earlier one.
bool add_claims(const std::vector<State>& states, Target target, Claims& claims) {
  if (target.pseudo_state != none && !claims.emplace(target.state, none).second) {
    return false;
  }
  for (StateId child = target.state; states[child].parent != none; child = states[child].parent) {
    const StateId parent = states[child].parent;
    const StateId claimed = claims.emplace(parent, child).first->second;
    if (claimed == none || (claimed != child && !states[parent].is_parallel)) {
      return false;
    }
  }
  return true;
}

std::vector<Target> read_target_list(Checker& checker, const Tree& written, std::string_view key,
                                     const std::function<Target(const Tree&)>& find) {
  if (written.is_list() && written.items.empty()) {
    checker.report(codes::bad_setting, written.span,
                   fmt::format("'{}' needs at least one state", key));
  }
  std::vector<Target> targets;
  Claims claims;
  for (const Tree& name : written.is_list() ? std::span(written.items) : std::span(&written, 1)) {
    const Target target =
        read_name(&name, key, checker.diagnostics).empty() ? Target{} : find(name);
    if (target.state == none) {
      continue;
    }
    if (add_claims(checker.program.states, target, claims)) {
      targets.push_back(target);
    } else {
      checker.report(codes::bad_transition, name.span,
                     fmt::format("'{}' can't be entered together with the states before it; each "
                                 "must be in a different layer",
                                 name.text));
    }
  }
  return targets;
}

StateId top_layer(const std::vector<State>& states, StateId state) {
  while (states[state].parent != none) {
    state = states[state].parent;
  }
  return state;
}

Target find_transition_target(Checker& checker, const Place& place, const Tree& name) {
  const Target target = find_target(checker, place, name.text, name.span);
  if (target.state == none) {
    return target;
  }
  const std::vector<State>& states = checker.program.states;
  const StateId layer = top_layer(states, place.state);
  if (top_layer(states, target.state) != layer) {
    checker.report(codes::bad_transition, name.span,
                   fmt::format("a transition can't leave the layer '{}' for '{}'; send an event "
                               "that the other layer takes",
                               states[layer].path, states[target.state].path));
  } else if (target.state == layer && target.pseudo_state == none) {
    checker.report(codes::bad_transition, name.span,
                   fmt::format("the layer '{}' is always active; name a state in it", name.text));
  }
  return target;
}

/// Its state is `none` if the name means nothing there.
Target look_up_state(const Checker& checker, const Place& place, std::string_view name) {
  const std::vector<State>& states = checker.program.states;
  // A function knows the states of the graph that it is written in.
  const Unit& graph = place.unit->outer != nullptr ? *place.unit->outer : *place.unit;
  std::vector<std::string_view> parents;
  if (place.state != none) {
    for (StateId outer = states[place.state].parent; outer != none; outer = states[outer].parent) {
      parents.push_back(states[outer].path);
    }
    parents.insert(place.in_any ? parents.begin() : parents.end(), states[place.state].path);
  }
  const auto& paths = graph.states;
  // A whole path means the same wherever it is written.
  const Target* whole = paths.find(name);
  if (whole != nullptr && name != last_name(name)) {
    return *whole;
  }
  if (!paths.empty() && graph.blueprint->body->find("states") != nullptr) {
    parents.push_back(only_layer);
  }
  for (const std::string_view parent : parents) {
    if (const Target* found = paths.find(fmt::format("{}/{}", parent, name))) {
      return *found;
    }
  }
  return whole != nullptr ? *whole : Target{};
}

}  // namespace

std::string_view last_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

Target find_target(Checker& checker, const Place& place, std::string_view name, Span span) {
  const Target target = look_up_state(checker, place, name);
  if (target.state == none) {
    checker.report(codes::unknown_state, span,
                   fmt::format("there is no state '{}' here{}", name,
                               advise_on_state(checker, *place.unit, name)));
  }
  note_state_use(checker, target, name, span);
  return target;
}

std::vector<Target> read_targets(Checker& checker, const Place& place, const Tree& written) {
  return read_target_list(checker, written, "to", [&](const Tree& name) {
    return find_transition_target(checker, place, name);
  });
}

std::vector<Target> read_targets_within(Checker& checker, const Place& place, const Tree& written,
                                        std::string_view key) {
  return read_target_list(checker, written, key, [&](const Tree& name) {
    return find_target_within(checker, place, name.text, name.span);
  });
}

}  // namespace gsg::compiler::checking
