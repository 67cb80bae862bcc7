#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "compiler/lower/flow/steps.hpp"
#include "compiler/lower/machine/moments.hpp"
#include "compiler/lower/machine/pseudo_states.hpp"
#include "schema/format/host_protocol.hpp"

namespace gsg::compiler::machine {

/// Emits the entering and exiting of states. A leaf with little to do is written out wherever it
/// is needed, and anything else is a routine.
class States {
 public:
  explicit States(flow::Steps& steps);

  /// Enters a graph's top-level layers in order, or exits them in reverse.
  void enter_layers(const std::vector<StateId>& layers);
  void exit_layers(const std::vector<StateId>& layers);

  /// Enters what lies between an active state and some targets, and then what those enter.
  void enter_towards(StateId domain, const std::vector<Target>& targets);
  /// Exits an active state. With `is_replaced`, a sibling's entry follows at once.
  void exit(StateId state, bool is_replaced = false);
  /// Exits whatever is active within a state.
  void exit_within(StateId state);

  // A fault can cut the entering of states short. These three leave what recovery needs to go on.

  /// Makes the entry of each of these layers, and of their regions, a chore until it begins.
  void expect_layers(const std::vector<StateId>& layers);
  /// Puts the states on the way to the targets in their parents' cursors, negated. The first one
  /// only needs that if something can fault before it is entered.
  void aim_at(StateId domain, const std::vector<Target>& targets, bool can_fault_first);
  /// Takes those out again, when a Stop or a Jump has ended the transition for good.
  void forget_aims(GraphId graph);

  /// Enters the states that a load has made active.
  void do_chores();

  /// A state's own work on a tick.
  void tick(StateId state);
  bool has_tick(StateId state) const;

  /// Whether the state's active child is a final one, and whether `done: true` holds.
  ir::Operand is_at_final_child(StateId state);
  ir::Operand is_done(StateId state);

  DueMoments& due_moments() { return due_moments_; }

 private:
  const State& state_of(StateId state) const { return lowering_->checked.states[state]; }
  void enter(StateId state, bool remembers);
  void enter_itself(StateId state);
  void select(StateId state);
  void note_entry_time(StateId state);
  void enter_selected_child(StateId state);
  void run_entry_steps(StateId state);
  std::uint32_t first_chore(StateId state) const;
  void enter_within(StateId state, bool remembers);
  void write_entry_within(StateId state, bool remembers);
  void enter_by_default(StateId state, const DefaultEntry& entry);
  void enter_pseudo_state(Target target);
  void enter_recollected(StateId state, const Recollection& recollection);
  void for_remembered_child(StateId state, ir::Operand child,
                            const std::function<void(StateId)>& visit);
  void raise_completions(StateId final_state);
  ir::Operand is_complete(StateId state);
  void prepare_layers(const std::vector<StateId>& layers);
  void write_exit(StateId state, bool is_replaced);
  void exit_itself(StateId state);
  void record_history(StateId state);
  std::vector<flow::StrandId> waiting_strands(StateId state) const;
  bool has_entry_work(StateId state) const;
  bool has_exit_work(StateId state) const;
  void call_behaviour(StateId state, schema::Phase phase);

  flow::Steps* steps_;
  Lowering* lowering_;
  ir::Builder* builder_;
  DueMoments due_moments_{*lowering_};
  /// A Stop, a Jump or the host can cut a transition short, and then exits whatever is active. Two
  /// kinds of flag keep that from exiting a layer that is not entered, or any state twice.
  bool can_be_cut_short_ = false;
  std::map<StateId, ir::Operand> is_out_;
  /// Without this, `now` is always the clock, and needs no memory.
  bool can_run_behind_clock_ = false;
  std::map<StateId, ir::Operand> histories_;
  std::map<StateId, std::vector<StateId>> final_children_;
  /// One for each of a state's pseudo-states.
  std::map<StateId, std::vector<Recollection>> recollections_;
  std::map<std::pair<StateId, std::uint32_t>, ir::BlockId> pseudo_state_entries_;
  std::map<std::pair<StateId, bool>, ir::BlockId> entries_within_;
  std::map<StateId, ir::BlockId> exits_;
  std::map<StateId, ir::BlockId> exits_within_;
};

}  // namespace gsg::compiler::machine
