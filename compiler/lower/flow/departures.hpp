#pragma once

// Leaving a graph: to stop, to Jump, or for a Detour and back.
//
// A Detour is a Jump that leaves a mark behind. The mark is on a cursor that belongs to no strand,
// so leaving the graph doesn't clear it, and the graph that starts can use all the ordinary
// cursors. Graphs of one `detour_depth` are never on a Detour at the same time, so they share such
// a cursor.

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/cursors.hpp"
#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::flow {

class Departures {
 public:
  Departures(Lowering& lowering, Cursors& cursors);

  bool has_detours() const { return back != stop; }
  bool counts_visits() const { return !counted_graphs_.empty(); }

  // For the nodes.

  /// Sets `next_graph` to the graph that a Jump or a Detour names, and faults if there is none.
  void set_destination(const Node& node);
  /// Notes that a Detour is under way. `done` is the routine that runs when it comes back.
  void begin_detour(NodeId node, ir::BlockId done);

  // For the program's entries, once all nodes are lowered.

  /// An int that is zero unless some Detour is under way.
  ir::Operand is_on_detour();
  /// Makes the graph of the latest Detour the running one, and fires that node's Done.
  void end_last_detour();
  void forget_detours();
  void count_visit_of_running_graph();
  /// Counts that, and a visit to each graph that is waiting for a Detour.
  void count_visits();
  /// The routine that goes `back` if a Detour has started a graph that has nothing left to do.
  ir::BlockId idle_test() const { return idle_test_; }
  void return_if_idle();
  /// Emits the routines that those have called.
  void finish();

  // The nodes abandon their steps for these blocks, which the program's entries fill.

  ir::BlockId stop;
  /// These two leave for the graph whose id is in `next_graph`.
  ir::BlockId jump;
  ir::BlockId detour;
  /// Where a Return goes in a graph that is no node.
  ir::BlockId back;
  ir::Operand next_graph;

 private:
  struct Detour {
    GraphId graph = none;
    ir::BlockId done = none;
  };

  struct DetourCursor {
    ir::Operand slot;
    /// In `ir::Program::cursors`.
    std::uint32_t index = none;
    /// One for each of its marks.
    std::vector<Detour> detours;
  };

  ir::Operand running_graph() const;
  ir::Operand names_of_destinations(NodeKind kind);
  void fault_for_name(const Node& node, const ir::Value& name);
  ir::BlockId counting_routine(GraphId graph);
  void write_idle_test();

  Lowering* lowering_;
  Cursors* cursors_;
  /// By depth, so the latest Detour is on the first of these that selects a mark.
  std::map<std::uint32_t, DetourCursor> detour_cursors_;
  std::map<NodeKind, ir::Operand> destination_names_;
  std::vector<GraphId> counted_graphs_;
  std::map<GraphId, ir::BlockId> counting_routines_;
  ir::BlockId count_running_ = none;
  ir::BlockId count_waiting_ = none;
  ir::BlockId idle_test_ = none;
};

}  // namespace gsg::compiler::flow
