#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "compiler/lower/dataflow/dataflow.hpp"
#include "compiler/lower/flow/steps.hpp"
#include "compiler/lower/machine/machines.hpp"

namespace gsg::compiler {

/// Emits what each graph that the host can start does on each occasion, whatever its topology, and
/// with the graphs that it uses.
class Graphs {
 public:
  /// Lowers the nodes. `drain` is the routine that delivers queued events, or none.
  Graphs(flow::Steps& steps, ir::BlockId drain);

  GraphId count() const { return static_cast<GraphId>(graphs_.size()); }

  /// The first graph for which `begin_tick`, `update` and `leave` do the same as for this one. The
  /// graphs of a story mostly do, and can then share that code.
  GraphId first_alike(GraphId graph) const { return first_alike_[graph]; }

  void start(GraphId graph);
  /// Fires OnStop, after cancelling all that waits.
  void announce_stop(GraphId graph);
  bool has_on_stop() const;
  /// Cancels all that waits and exits all states. It may be cut short and run again.
  void leave(GraphId graph);

  /// Fires every OnLoad, in whatever graph it is.
  void announce_load();
  bool has_on_load() const { return !on_load_.empty(); }
  /// Works out what a load has left missing in waiting nodes, and enters the states that are new.
  void do_chores();
  /// Ends each Together, Race and used graph that a fault or an edit has left with nothing to wait
  /// for.
  void tie_loose_ends();
  bool has_loose_ends() const;
  /// Tries a state machine's immediate transitions, or ends a Detour that has nothing left to do.
  void settle(GraphId graph);

  /// Notes which nodes are running as a tick begins, since only those are updated.
  void begin_tick(GraphId graph);
  /// Whether any graph has anything to do in `update`.
  bool has_updates() const;
  /// The part of a tick that follows the deadlines.
  void update(GraphId graph);

  /// The graphs that do anything on an event.
  const std::vector<GraphId>& hearers(EventId event) const { return hearers_[event]; }
  /// Delivers the event in the inbox, and sets `taken`, if it exists, when anything takes it.
  /// `settle` must follow.
  void deliver(GraphId graph, EventId event, ir::Operand taken);

  /// Calls a listener's routine, and then whatever its ending sets off.
  void serve(const flow::Listener& listener);
  void drain();

 private:
  struct Routines {
    std::vector<flow::Listener> on_stop;
    std::vector<flow::Listener> updates;
    std::vector<flow::Listener> on_update;
    std::map<EventId, std::vector<flow::Listener>> events;
    DataflowRoutines dataflow;
  };

  GraphId outer_graph(GraphId graph) const;
  Routines& routines_around(NodeId node);
  void add_entry_node(NodeId id);
  void collect_listeners();
  void find_hearers();
  std::vector<std::int64_t> likeness_of(GraphId graph) const;
  void find_alike();
  void take_copies(const std::vector<flow::Listener>& listeners, flow::Occasion occasion);
  using Visit = std::function<void(const flow::Listener&)>;
  void for_each_listening(std::span<const flow::Listener> listeners, flow::Occasion occasion,
                          const Visit& visit, ActivationId within = none);
  void visit_copies(std::span<const flow::Listener> listeners, flow::Occasion occasion,
                    const Visit& visit, ActivationId within);
  void visit_in_order(std::span<const flow::Listener> listeners, flow::Occasion occasion,
                      const Visit& visit);
  ActivationId copy_around(const flow::Listener& listener, ActivationId within) const;
  ir::BlockId follow_up(GraphId graph);
  void call(ir::BlockId routine);

  flow::Steps* steps_;
  Lowering* lowering_;
  ir::Builder* builder_;
  ir::BlockId drain_;
  machine::Machines machines_;
  std::vector<Routines> graphs_;
  std::vector<NodeId> on_load_;
  std::vector<std::vector<GraphId>> hearers_;
  std::vector<GraphId> first_alike_;
  std::map<GraphId, ir::BlockId> follow_ups_;
};

}  // namespace gsg::compiler
