#pragma once

// Which events a transition's `event`, or a state's `defer`, matches. A pattern is "*", or a name,
// which also matches every longer name that goes on after a dot.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Lets transitions listen for the `done.state` events that entering this state can raise.
void add_completion_name(Checker& checker, StateId state);

/// Reads one pattern, which is written under `key`. If it is no declared event it becomes one, so
/// that the host's names can resolve to it. False after a report.
bool declare_event_pattern(Checker& checker, const Tree& pattern, std::string_view key);

/// Reads one pattern or a list, and tells the place which event's fields can be read there.
std::vector<std::string> read_event_patterns(Checker& checker, const Tree& written, Place& place);

/// Once every transition is declared, gives a `done_event` to the states that one listens for.
void declare_completions(Checker& checker);

/// In rising order.
std::vector<EventId> matching_events(const Checker& checker, const std::string& pattern);

/// What the patterns of all transitions match, once every event is declared.
class PatternMatches {
 public:
  /// Also lists the program's broad patterns.
  explicit PatternMatches(Checker& checker);

  /// Sets the events of a transition that has at least one pattern.
  void give_to(Transition& transition, const std::vector<std::string>& patterns) const;

 private:
  struct Match {
    EventId named = none;
    std::vector<EventId> events;
    bool is_broad = false;
  };

  std::map<std::string, Match> by_pattern_;
};

}  // namespace gsg::compiler::checking
