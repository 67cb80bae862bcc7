#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/lower/flow/cursors.hpp"
#include "compiler/lower/flow/departures.hpp"
#include "compiler/lower/flow/lines.hpp"
#include "compiler/lower/flow/links.hpp"
#include "compiler/lower/flow/plan.hpp"
#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::flow {

/// A flow node that is being lowered.
struct FlowNode {
  NodeId id = none;
  const Node& node;
  StrandId strand = none;
  /// Where control goes when the node and its final steps have finished.
  ir::BlockId after = none;
  /// Where it goes if the node turns out to be busy, which ends its list.
  ir::BlockId if_busy = none;
};

/// Code that a tick, an event, a deadline or the host runs for a node.
struct Listener {
  NodeId node = none;
  /// It listens while this strand is at this position; with no strand, always.
  StrandId strand = none;
  CursorValue position = idle;
  ir::BlockId routine = none;
};

struct Listeners {
  std::vector<Listener> updates;
  std::vector<Listener> deadlines;
  std::vector<Listener> resumes;
  /// These do the chores of a mark.
  std::vector<Listener> chores;
  /// These end a Together or a Race whose last case has been lost, to a fault or to an edit.
  std::vector<Listener> losses;
  /// WaitEvent nodes, by event.
  std::map<EventId, std::vector<Listener>> events;
};

/// The positions of a Use node.
struct UsePositions {
  CursorValue active = idle;
  /// Its graph has reached Return. Its trigger fires once that graph's running steps have unwound.
  CursorValue returned = idle;
  ir::BlockId done = none;
  /// The index of the trigger that it is then to fire. It only exists if that may not be Done.
  ir::Operand exit;
  /// The routine that returns from the graph if nothing in it runs, waits or listens. It is none if
  /// the graph always listens.
  ir::BlockId return_if_idle = none;
};

/// A paused timer, which its starting pin sets going again.
struct Pause {
  CursorValue position = idle;
  ir::BlockId go_on = none;
};

/// One copy of steps that run in parallel.
struct ParallelCopy {
  StrandId strand = none;
  /// A double that is higher than that of every copy that started before it.
  ir::Operand age;
  /// The routine that makes its nodes as they are in a new instance.
  ir::BlockId reset = none;
};

/// Lowers lists of steps, and the rules that all flow nodes share: gates, being busy, triggers and
/// handing control from strand to strand. Lists are queued and not recursed into, since they nest
/// as deeply as a list is long.
class Steps {
 public:
  explicit Steps(Lowering& shared);

  /// Emits a state's or a transition's steps, or a call of them. `list` may be none.
  void run(StepListId list);
  /// Whether `run` emits no more than a few assignments.
  bool is_small(StepListId list) const;
  bool can_fault(StepListId list) const;
  /// Lowers every named node, and every list that is still queued.
  void finish();
  /// Lowers the lists that were queued since then, as those of a function are.
  void finish_lists();

  // For the nodes.

  /// The routine that triggering a pin runs.
  ir::BlockId pin(NodeId node, std::uint32_t index);
  /// Emits `body` as that routine, if any step triggers the pin.
  template <typename Body>
  void on_pin(const FlowNode& self, std::string_view name, const Body& body) {
    if (const std::uint32_t index = addressed_pin(plan, self.node, self.id, name); index != none) {
      lowering.fill(pin(self.id, index), [&] {
        lowering.trace.trigger(self.id, "hears " + self.node.pins[index]);
        body();
      });
    }
  }
  /// The start of a list that goes on to `end`. Each list has one end, and is lowered once.
  ir::BlockId list_start(StepListId list, ir::BlockId end);
  /// A block that fires one of the node's triggers and then finishes it.
  ir::BlockId firing(const FlowNode& self, StepListId list);
  void fire(const FlowNode& self, std::string_view trigger);
  /// Calls a Spawned, Case or Update strand.
  void call_strand(StepListId list);
  /// Where such a strand begins.
  ir::BlockId strand_start(StepListId list);
  /// Follows a call: returns if what was called has ended this strand.
  void go_on_if_running(StrandId strand);
  /// Assigns an expression, as part of the current reader.
  void write(VariableId variable, ExpressionId value);
  /// Moves to a mark and returns.
  void wait_at(const FlowNode& self, CursorValue mark);
  /// Begins the code that runs when a wait has ended.
  void wake(const FlowNode& self);
  /// Cancels what waits in a node, and ends the lists that wait for it without their other steps.
  void stop(const FlowNode& self);

  /// Go to `skipped` if `when` or `once` holds the node back, or to `ignored` if it is busy.
  void test_gate(NodeId node, ir::BlockId skipped);
  void test_busy(NodeId node, ir::BlockId ignored);
  void use_up_once(NodeId node);
  /// Whether `when` and `once` allow an item, as part of the current reader.
  ir::Operand is_offered(NodeId node, const Item& item);
  /// Precedes the firing of an item's trigger, and uses up its `once`.
  void take_item(NodeId node, const Item& item);

  /// The block at which the steps of a strand fail.
  ir::BlockId failure(StrandId strand);
  /// The scratch int in which latent nodes get the host's answer.
  ir::Operand host_answer();
  /// Runs before a departure, which leaves no trigger to return.
  void forget_depth();

  Lowering& lowering;
  ir::Builder& builder;
  const StrandPlan plan;
  Cursors cursors;
  Links links;
  Departures departures;
  Lines lines;
  Listeners listeners;
  std::map<NodeId, UsePositions> uses;
  std::map<NodeId, Pause> pauses;
  /// Of the activations that have copies.
  std::map<ActivationId, ParallelCopy> copies;

 private:
  struct QueuedList {
    StepListId list = none;
    ir::BlockId start = none;
    ir::BlockId end = none;
  };

  void lower_queued_lists();
  void lower_list(const QueuedList& queued);
  void assign(StepListId list, const Step& step);
  ir::BlockId start_of_firing(const FlowNode& self, StepListId list);
  void trace_firing(StepListId list);
  void blame(StepListId list, const Step& step);
  void call_pin(StrandId strand, const Step& step);
  void leave_for(StrandId strand, const Step& step);
  void counted_call(ir::BlockId routine, bool counts);
  void lower_inline(NodeId id, ir::BlockId after, ir::BlockId list_end);
  void lower_inline_strand(NodeId id, ir::BlockId after, ir::BlockId list_end);
  ir::BlockId before_body(const FlowNode& self, ir::BlockId body);
  ir::BlockId lower_own_strand(const FlowNode& self);
  ir::BlockId admission(NodeId node);
  void enter_inline(StrandId child, ir::BlockId start, ir::BlockId after);
  void enter_sequel(const FlowNode& self, StepListId list);

  /// The pins after a node's first, which few nodes have.
  std::map<std::pair<NodeId, std::uint32_t>, ir::BlockId> later_pins_;
  /// These two are by node, and hold `none` until the block is asked for.
  std::vector<ir::BlockId> first_pins_;
  std::vector<ir::BlockId> admissions_;
  std::vector<ir::BlockId> list_starts_;
  std::vector<QueuedList> queue_;
  std::map<StepListId, ir::BlockId> firings_;
  std::map<StepListId, ir::BlockId> strand_starts_;
  ir::Operand depth_;
  ir::Operand host_answer_;
};

}  // namespace gsg::compiler::flow
