#pragma once

// The oracle is a second implementation of the language, which walks the checked program and shares
// no lowering with the compiler. It is written to be plainly right, however slowly. It knows the
// types and functions that the generator writes.

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/language/checked_program.hpp"
#include "tests/property/play/scripted_host.hpp"

namespace gsg::property::oracle {

using namespace compiler;

// Each of these is thrown to leave all the steps that are running.
struct Stopped {};
struct Jumped {
  GraphId graph = none;
};
struct Faulted {};
/// The oracle can't say what happens next, so the trial is only compared up to here.
struct Unspecified {};

/// A moment that something waits for.
struct Deadline {
  double time = 0;
  double tolerance = 0;
  /// Counts up as deadlines are set, to settle ties.
  std::uint64_t order = 0;
  /// Only for a wait of zero: the tick that ends it.
  std::uint64_t ending_tick = 0;
};

class Clock {
 public:
  static double tolerance_of(double duration) { return 1e-6 + duration * 0x1p-22; }
  static bool has_elapsed(double elapsed, double duration) {
    return elapsed >= duration - tolerance_of(duration);
  }

  /// What new deadlines and states count from.
  double base() const { return served_.value_or(now); }
  Deadline deadline_after(double duration);
  bool is_due(const Deadline& deadline) const;
  static bool comes_first(const Deadline& one, const Deadline& other);
  void begin_serving(const Deadline& deadline);
  void end_serving() { served_.reset(); }
  void count_from(double moment) { served_ = moment; }
  /// What a transition counts from, if it fires because `duration` has passed since `began`.
  double moment_due(double began, double duration) const;

  double now = 0;
  double dt = 0;
  /// The ticks begun so far.
  std::uint64_t ticks = 0;

 private:
  std::optional<double> served_;
  std::uint64_t deadline_count_ = 0;
};

struct SentEvent {
  EventId event = none;
  std::vector<Value> fields;
  bool from_graph = false;
  /// It goes ahead of the events that were sent.
  bool is_raised = false;
};

struct DelayedEvent {
  SentEvent sent;
  Deadline deadline;
  int id = 0;
};

/// All that more than one part of the oracle reads or writes.
struct World {
  World(const CheckedProgram& checked, ScriptedHost& scripted_host, std::uint64_t seed);

  /// Counts work, and throws Unspecified once one call has done more than a trial should.
  void spend_pass();
  /// Faults if the value is beyond the variable's capacity.
  void assign(VariableId variable, const Value& value);
  /// The same for each field of the event.
  void check_fields(const SentEvent& sent) const;
  void send(SentEvent sent);
  EventId find_event(const std::string& name) const;
  /// The event of that name, or else its longest prefix, or else "*".
  EventId match_event(const std::string& name) const;
  HostReply call_host(NodeId node, HostRequest request);
  /// From `min` to under `max`.
  double draw_int(double min, double max);
  StateId active_child(StateId state) const;

  const CheckedProgram& program;
  ScriptedHost& host;
  Clock clock;
  /// The instance's generator.
  Dice dice;
  int passes = 0;
  /// The graph that is running, or that ran last.
  GraphId graph = 0;

  std::vector<Value> variables;
  /// By node and port. They are zero until they are written.
  std::map<std::pair<NodeId, std::uint32_t>, Value> outputs;

  std::deque<SentEvent> queue;
  std::vector<DelayedEvent> delayed;
  int delayed_count = 0;
  /// The fields of the event that transitions are being offered.
  std::vector<Value> offered_fields;

  std::vector<bool> active;
  std::vector<double> entered_at;
};

}  // namespace gsg::property::oracle
