#include "compiler/analysis/check/event_patterns.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string_view>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/globals.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/targets.hpp"

namespace gsg::compiler::checking {
namespace {

constexpr std::string_view any_event = "*";

std::string completion_name(const State& state) {
  return "done.state." + std::string(last_name(state.path));
}

/// A final state can complete its parent, and then the parallel states that are directly around.
std::vector<StateId> completed_by(const std::vector<State>& states, StateId state) {
  std::vector<StateId> completed;
  for (bool goes_on = states[state].is_final; goes_on && states[state].parent != none;
       goes_on = states[state].is_layer) {
    state = states[state].parent;
    completed.push_back(state);
  }
  return completed;
}

/// The name, and each part of it that ends before a dot.
std::vector<std::string> prefixes_of(const std::string& name) {
  std::vector<std::string> prefixes{name};
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    prefixes.push_back(name.substr(0, dot));
  }
  return prefixes;
}

bool begins_with_fields(const Event& event, const std::vector<Port>& fields) {
  const auto is_alike = [](const Port& left, const Port& right) {
    return left.name == right.name && left.type == right.type;
  };
  return fields.size() <= event.fields.size() &&
         std::equal(fields.begin(), fields.end(), event.fields.begin(), is_alike);
}

/// The one whose fields all the others begin with, so that they are at the same places; or none.
EventId find_shared_fields(const std::vector<Event>& events, const std::vector<EventId>& ids) {
  const auto fewest =
      std::ranges::min_element(ids, {}, [&](EventId id) { return events[id].fields.size(); });
  const auto agrees = [&](EventId id) {
    return begins_with_fields(events[id], events[*fewest].fields);
  };
  return !ids.empty() && std::ranges::all_of(ids, agrees) ? *fewest : none;
}

EventId declare_implied_event(Checker& checker, const std::string& name, Span span,
                              std::vector<Port> fields = {}) {
  std::vector<Event>& events = checker.program.events;
  const auto [known, is_new] = checker.events.emplace(name, static_cast<EventId>(events.size()));
  if (is_new) {
    events.push_back({.name = name, .span = span, .fields = std::move(fields)});
  }
  return known->second;
}

void refuse_completion_fields(Checker& checker, EventId id) {
  if (id != none && !checker.program.events[id].fields.empty()) {
    checker.report(codes::name_taken, checker.program.events[id].span,
                   "a final state raises this event and gives it no fields; remove them");
  }
}

}  // namespace

bool declare_event_pattern(Checker& checker, const Tree& pattern, std::string_view key) {
  if (read_name(&pattern, key, checker.diagnostics).empty()) {
    return false;
  }
  const std::string& name = pattern.text;
  if (name == any_event || checker.completions.contains(name)) {
    return declare_implied_event(checker, name, pattern.span) != none;
  }
  if (!checker.events.contains(name)) {
    const std::vector<Event>& events = checker.program.events;
    if (const std::vector<EventId> longer = matching_events(checker, {name}); !longer.empty()) {
      const EventId shared = find_shared_fields(events, longer);
      declare_implied_event(checker, name, pattern.span,
                            shared == none ? std::vector<Port>() : events[shared].fields);
    }
  }
  return find_event(checker, pattern, key) != none;
}

void add_completion_name(Checker& checker, StateId state) {
  const std::vector<State>& states = checker.program.states;
  for (const StateId completed : completed_by(states, state)) {
    checker.completions.insert({"done.state", completion_name(states[completed])});
  }
}

std::vector<std::string> read_event_patterns(Checker& checker, const Tree& written, Place& place) {
  std::vector<std::string> patterns;
  for (const Tree& item : written.is_list() ? std::span(written.items) : std::span(&written, 1)) {
    if (declare_event_pattern(checker, item, "event")) {
      patterns.push_back(item.text);
    } else {
      place.event_is_broken = true;
    }
  }
  if (written.is_list() && written.items.empty()) {
    checker.report(codes::bad_setting, written.span, "'event' needs at least one name");
  }
  if (!place.event_is_broken) {
    place.event = find_shared_fields(checker.program.events, matching_events(checker, patterns));
  }
  return patterns;
}

void declare_completions(Checker& checker) {
  std::set<std::string> patterns;
  for (const WrittenTransition& transition : checker.transitions) {
    patterns.insert(transition.patterns.begin(), transition.patterns.end());
  }
  const auto is_pattern = [&](const std::string& name) { return patterns.contains(name); };
  std::vector<State>& states = checker.program.states;
  for (StateId state = 0; state < states.size(); ++state) {
    for (const StateId completed : completed_by(states, state)) {
      const std::string name = completion_name(states[completed]);
      if (is_pattern(std::string(any_event)) ||
          std::ranges::any_of(prefixes_of(name), is_pattern)) {
        states[completed].done_event = declare_implied_event(checker, name, states[state].span);
        refuse_completion_fields(checker, states[completed].done_event);
      }
    }
  }
}

std::vector<EventId> matching_events(const Checker& checker,
                                     const std::vector<std::string>& patterns) {
  std::set<EventId> matched;
  for (const std::string& pattern : patterns) {
    const auto same = checker.events.find(pattern);
    const EventId named = same == checker.events.end() ? none : same->second;
    matched.insert(named);
    const std::string prefix = pattern == any_event ? "" : pattern + ".";
    for (auto longer = checker.events.lower_bound(prefix);
         longer != checker.events.end() && longer->first.starts_with(prefix); ++longer) {
      // A completion has no fields, so a graph's own `done` that has some doesn't match one.
      if (named == none || checker.program.events[named].fields.empty() ||
          !checker.completions.contains(longer->first)) {
        matched.insert(longer->second);
      }
    }
  }
  matched.erase(none);
  return {matched.begin(), matched.end()};
}

}  // namespace gsg::compiler::checking
