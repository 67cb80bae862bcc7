#include "compiler/analysis/check/event_patterns.hpp"

#include <algorithm>
#include <map>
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

/// A completion has no fields, so a graph's own `done` that has some doesn't match one. `named` is
/// the pattern's own event, or none, and `name` goes on from the pattern.
bool matches_longer(const Checker& checker, EventId named, const std::string& name) {
  return named == none || checker.program.events[named].fields.empty() ||
         !checker.completions.contains(name);
}

CommonFields fields_of(const std::vector<Event>& events, EventId event) {
  return {event, events[event].fields.size()};
}

CommonFields in_common(const std::vector<Event>& events, CommonFields left, CommonFields right) {
  if (left.fewest == none || right.fewest == none) {
    return left.fewest == none ? right : left;
  }
  const auto is_alike = [](const Port& one, const Port& other) {
    return one.name == other.name && one.type == other.type;
  };
  const std::vector<Port>& fields = events[left.fewest].fields;
  const auto alike = static_cast<std::size_t>(
      std::ranges::mismatch(fields, events[right.fewest].fields, is_alike).in1 - fields.begin());
  const auto rank = [&](EventId id) { return std::pair(events[id].fields.size(), id); };
  return {std::ranges::min(left.fewest, right.fewest, {}, rank),
          std::min({left.count, right.count, alike})};
}

CommonFields find_common_fields(const Checker& checker, const std::string& pattern) {
  const std::vector<Event>& events = checker.program.events;
  CommonFields common;
  for (const EventId event : matching_events(checker, pattern)) {
    common = in_common(events, common, fields_of(events, event));
  }
  return common;
}

/// The event whose fields all the others begin with, so that they are at the same places; or none.
EventId find_shared_fields(const std::vector<Event>& events, CommonFields common) {
  const bool agree = common.fewest != none && events[common.fewest].fields.size() == common.count;
  return agree ? common.fewest : none;
}

EventId declare_implied_event(Checker& checker, const std::string& name, Span span,
                              std::vector<Port> fields = {}) {
  std::vector<Event>& events = checker.program.events;
  const auto [known, is_new] = checker.events.emplace(name, static_cast<EventId>(events.size()));
  if (!is_new) {
    return known->second;
  }
  events.push_back({.name = name, .span = span, .fields = std::move(fields)});
  std::vector<std::string> patterns = prefixes_of(name);
  patterns.emplace_back(any_event);
  for (const std::string& pattern : patterns) {
    const auto common = checker.fields_of_patterns.find(pattern);
    if (common != checker.fields_of_patterns.end() &&
        matches_longer(checker, checker.events.at(pattern), name)) {
      common->second = in_common(events, common->second, fields_of(events, known->second));
    }
  }
  return known->second;
}

/// Whether listing every pair of a transition and an event would cost far more than listing each.
bool is_broad(std::size_t transitions, std::size_t events) {
  constexpr std::size_t most_pairs_for_each = 8;
  return transitions * events > most_pairs_for_each * (transitions + events);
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
    if (const CommonFields longer = find_common_fields(checker, name); longer.fewest != none) {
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
    CommonFields common;
    for (const std::string& pattern : patterns) {
      const auto [known, is_new] = checker.fields_of_patterns.try_emplace(pattern);
      if (is_new) {
        known->second = find_common_fields(checker, pattern);
      }
      common = in_common(checker.program.events, common, known->second);
    }
    place.event = find_shared_fields(checker.program.events, common);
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

std::vector<EventId> matching_events(const Checker& checker, const std::string& pattern) {
  const auto same = checker.events.find(pattern);
  const EventId named = same == checker.events.end() ? none : same->second;
  std::set<EventId> matched{named};
  const std::string prefix = pattern == any_event ? "" : pattern + ".";
  for (auto longer = checker.events.lower_bound(prefix);
       longer != checker.events.end() && longer->first.starts_with(prefix); ++longer) {
    if (matches_longer(checker, named, longer->first)) {
      matched.insert(longer->second);
    }
  }
  matched.erase(none);
  return {matched.begin(), matched.end()};
}

PatternMatches::PatternMatches(Checker& checker) {
  std::map<std::string, std::size_t> uses;
  for (const WrittenTransition& transition : checker.transitions) {
    for (const std::string& pattern : transition.patterns) {
      ++uses[pattern];
    }
  }
  checker.program.broad_patterns.resize(checker.program.events.size());
  for (const auto& [pattern, count] : uses) {
    Match& match = by_pattern_[pattern];
    match = {checker.events.at(pattern), matching_events(checker, pattern)};
    match.is_broad = is_broad(count, match.events.size());
    for (std::size_t i = 0; match.is_broad && i < match.events.size(); ++i) {
      checker.program.broad_patterns[match.events[i]].push_back(match.named);
    }
  }
}

void PatternMatches::give_to(Transition& transition,
                             const std::vector<std::string>& patterns) const {
  transition.event = by_pattern_.at(patterns.front()).named;
  std::set<EventId> events;
  std::set<EventId> broad_patterns;
  for (const std::string& pattern : patterns) {
    const Match& match = by_pattern_.at(pattern);
    if (match.is_broad) {
      broad_patterns.insert(match.named);
    } else {
      events.insert(match.events.begin(), match.events.end());
    }
  }
  transition.events.assign(events.begin(), events.end());
  transition.broad_patterns.assign(broad_patterns.begin(), broad_patterns.end());
}

}  // namespace gsg::compiler::checking
