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

/// Each start of steps that run in parallel gets a new copy of all that is inline in them. A higher
/// id is a younger copy, and all that is in no such steps is in the first.
using CopyId = std::uint32_t;

struct Copy {
  ActivationId activation = none;
  /// The copy that holds the node which started it.
  CopyId outer = 0;
};

/// Something that the author wrote, in one of its copies.
struct InCopy {
  std::uint32_t id = none;
  CopyId copy = 0;

  auto operator<=>(const InCopy&) const = default;
};

using NodeCopy = InCopy;
using ListCopy = InCopy;

/// Faults if any string, list or map in the value is beyond its capacity.
void check_capacity(const Value& value, const Type& type);

class Flow;

/// All that more than one part of the oracle reads or writes.
struct World {
  World(const CheckedProgram& checked, ScriptedHost& scripted_host, std::uint64_t seed);

  /// Counts work, and throws Unspecified once one call has done more than a trial should.
  void spend_pass();
  /// The innermost activation with copies, from this one outward.
  ActivationId parallel_around(ActivationId activation) const;
  /// The copy of an activation's contents that steps in the copy `from` see.
  CopyId copy_seen(ActivationId activation, CopyId from) const;
  NodeCopy locate(NodeId node, CopyId from) const;
  Value variable(VariableId id, CopyId from = 0) const;
  /// Faults if the value is beyond the variable's capacity.
  void assign(VariableId id, CopyId from, const Value& value);
  /// The same for each field of the event.
  void check_fields(const SentEvent& sent) const;
  void send(SentEvent sent);
  EventId find_event(const std::string& name) const;
  /// The event of that name, or else its longest prefix, or else "*".
  EventId match_event(const std::string& name) const;
  HostReply call_host(NodeCopy node, HostRequest request);
  /// From `min` to under `max`.
  double draw_int(double min, double max);
  StateId active_child(StateId state) const;

  const CheckedProgram& program;
  ScriptedHost& host;
  /// It runs the steps of functions, and knows which timers are counting.
  Flow* flow = nullptr;
  Clock clock;
  /// The instance's generator.
  Dice dice;
  int passes = 0;
  /// The graph that is running, or that ran last.
  GraphId graph = 0;

  std::vector<Copy> copies;
  /// Those that have been assigned.
  std::map<InCopy, Value> variables;
  /// What the host keeps in the state of each latent node.
  std::map<NodeCopy, std::uint32_t> stamps;
  /// By node and port. They are zero until they are written.
  std::map<std::pair<NodeCopy, std::uint32_t>, Value> outputs;

  std::deque<SentEvent> queue;
  std::vector<DelayedEvent> delayed;
  int delayed_count = 0;
  /// The fields of the event that is being delivered.
  std::vector<Value> offered_fields;

  std::vector<bool> active;
  std::vector<double> entered_at;
};

}  // namespace gsg::property::oracle
