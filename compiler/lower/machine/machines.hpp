#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "compiler/lower/machine/offer.hpp"
#include "compiler/lower/machine/offered_event.hpp"

namespace gsg::compiler::machine {

/// Emits what a program's state machines do on each call. A graph with no layers does nothing.
class Machines {
 public:
  /// Must come before the steps are finished, since it asks them to tell when a wait ends.
  explicit Machines(flow::Steps& steps);

  /// Comes before any step of the graph's start.
  void prepare(GraphId graph);
  void start(GraphId graph);
  void stop(GraphId graph);
  /// Enters the states that a load has made active, in any graph.
  void do_chores() { states_.do_chores(); }
  /// One top-level layer's share of a tick.
  void step(StateId layer);
  /// Offers the event in the inbox, and sets `taken`, if it exists, when anything takes it. The
  /// caller then tries the immediate transitions.
  void deliver(GraphId graph, EventId event, ir::Operand taken);

  /// The events that a graph's transitions name.
  std::vector<EventId> events_of(GraphId graph) const;
  /// The routine that fires `immediate` transitions until none is valid; none if there are none.
  ir::BlockId immediates(GraphId graph);

 private:
  /// The transitions that one occasion tries.
  struct Round {
    std::vector<Candidate> reactions;
    std::vector<Candidate> transitions;
  };

  /// The events that a graph's broad patterns match have one round between them, which is a
  /// routine. A round for each would repeat the transitions of those patterns.
  struct SharedRound {
    std::set<EventId> patterns;
    Round round;
    ir::BlockId routine = none;
    ir::Operand taken;
  };

  void add(const Candidate& candidate);
  bool is_shared(GraphId graph, EventId event) const;
  void write_delivery(const Round& round, ir::Operand taken);
  void react(const std::vector<Candidate>& reactions, ir::Operand taken);
  void write_immediates(const std::vector<Candidate>& candidates);
  void try_immediates(GraphId graph);
  std::function<ir::BlockId(StateId)> write_ticks(StateId layer, ir::BlockId end);

  flow::Steps* steps_;
  Lowering* lowering_;
  ir::Builder* builder_;
  States states_;
  MoveSlots slots_;
  /// By top-level layer.
  std::map<StateId, Round> steps_of_layers_;
  std::map<StateId, std::vector<StateId>> ticking_states_;
  std::map<GraphId, std::map<EventId, Round>> deliveries_;
  std::map<GraphId, SharedRound> shared_rounds_;
  OfferedEvent offered_;
  std::map<GraphId, std::vector<Candidate>> immediate_candidates_;
  std::map<GraphId, ir::BlockId> immediate_routines_;
};

}  // namespace gsg::compiler::machine
