#include "compiler/analysis/check/deferrals.hpp"

#include <map>
#include <span>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/event_patterns.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/base/limits.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

constexpr std::string_view store_prefix = "defer.";

void declare_deferral(Checker& checker, const Tree& entry, StateId state) {
  Deferral deferral{.span = entry.span};
  const Tree* pattern = &entry;
  if (entry.is_mapping()) {
    const bool has_known_keys = expect_keys(entry, key_names(Mapping::Deferral),
                                            "an entry of 'defer'", checker.diagnostics);
    deferral.capacity =
        count_setting(entry, "capacity", 1, limits::queued_events, checker.diagnostics).value_or(0);
    pattern = entry.find("event");
    if (pattern == nullptr && has_known_keys) {
      checker.report(codes::bad_state, entry.span,
                     "this needs an 'event', as in 'defer: [{event: job, capacity: 32}]'");
    }
  }
  if (pattern != nullptr &&
      declare_event_pattern(checker, *pattern, entry.is_mapping() ? "event" : "defer")) {
    deferral.pattern = pattern->text;
    checker.program.states[state].deferrals.push_back(std::move(deferral));
  }
}

/// The store is renamed with its event. A refusal gives the store's name, which may be copied into
/// the event's `was` as it is.
void outline_store(Checker& checker, DeferredEvent& deferred) {
  const Event& event = checker.program.events[deferred.event];
  deferred.name = std::string(store_prefix) + event.name;
  std::vector<std::string> earlier_names;
  earlier_names.reserve(event.earlier_names.size());
  for (const std::string& name : event.earlier_names) {
    earlier_names.push_back(name.starts_with(store_prefix) ? name
                                                           : std::string(store_prefix) + name);
  }
  deferred.element = outline_member(
      checker, {.kind = ElementKind::Variable, .name = deferred.name, .span = event.span},
      earlier_names);
}

}  // namespace

void declare_deferrals(Checker& checker, const Tree& written, StateId state) {
  for (const Tree& entry : written.is_list() ? std::span(written.items) : std::span(&written, 1)) {
    declare_deferral(checker, entry, state);
  }
}

void match_deferrals(Checker& checker) {
  CheckedProgram& program = checker.program;
  std::map<EventId, DeferredEvent> by_event;
  for (StateId state = 0; state < program.states.size(); ++state) {
    for (const Deferral& deferral : program.states[state].deferrals) {
      for (const EventId event : matching_events(checker, deferral.pattern)) {
        DeferredEvent& deferred = by_event[event];
        if (deferred.states.empty() || deferral.capacity > deferred.capacity) {
          deferred.capacity = deferral.capacity;
          deferred.limiting_state = state;
          deferred.span = deferral.span;
        }
        if (deferred.states.empty() || deferred.states.back() != state) {
          deferred.states.push_back(state);
        }
      }
    }
  }
  for (auto& [event, deferred] : by_event) {
    deferred.event = event;
    deferred.capacity = deferred.capacity == 0 ? default_list_capacity : deferred.capacity;
    outline_store(checker, deferred);
    program.deferred_events.push_back(std::move(deferred));
  }
}

}  // namespace gsg::compiler::checking
