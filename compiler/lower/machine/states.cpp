#include "compiler/lower/machine/states.hpp"

#include <algorithm>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/nodes.hpp"
#include "compiler/lower/machine/hierarchy.hpp"
#include "compiler/lower/machine/moments.hpp"
#include "compiler/lower/machine/moves.hpp"
#include "schema/format/outline.hpp"

namespace gsg::compiler::machine {
namespace {

/// Any host node that steps start may answer that the instance is to stop.
bool can_depart(const Node& node) {
  return node.traits.ends_graph || (node.is_flow && node.node_type != none);
}

bool is_remembered(const CheckedProgram& checked, StateId state) {
  if (checked.states[state].history != History::None) {
    return true;
  }
  while (state != none && checked.states[state].history != History::Deep) {
    state = checked.states[state].parent;
  }
  return state != none;
}

}  // namespace

States::States(flow::Steps& steps)
    : steps_(&steps), lowering_(&steps.lowering), builder_(&steps.builder) {
  const CheckedProgram& checked = lowering_->checked;
  can_be_cut_short_ = std::ranges::any_of(checked.nodes, can_depart);
  can_run_behind_clock_ = can_run_behind_clock(checked);
  for (StateId state = 0; state < checked.states.size(); ++state) {
    if (lowering_->storage.child_cursor(state) != none && is_remembered(checked, state)) {
      histories_[state] = add_history_cursor(*lowering_, state, "");
    }
    if (state_of(state).is_layer || !state_of(state).children.empty()) {
      builder_->program().states[state].owner.detail =
          lowering_->chores.add(schema::chores_of_a_state);
    }
    if (state_of(state).is_final) {
      final_children_[state_of(state).parent].push_back(state);
    }
    for (const PseudoState& pseudo_state : state_of(state).pseudo_states) {
      recollections_[state].push_back(add_recollection(*lowering_, state, pseudo_state));
    }
    if (lowering_->storage.is_out(state).exists()) {
      is_out_[state] = lowering_->storage.is_out(state);
    } else if (can_be_cut_short_ && state_of(state).is_layer && has_exit_work(state)) {
      is_out_[state] = lowering_->new_flag();
    }
  }
}

void States::call_behaviour(StateId state, schema::Phase phase) {
  if (state_of(state).behaviour != none) {
    flow::call_state_node(*steps_, state_of(state).behaviour, schema::request(phase));
  }
}

// Entering.

bool States::has_entry_work(StateId state) const {
  return state_of(state).enter != none || state_of(state).behaviour != none;
}

void States::expect_layers(const std::vector<StateId>& layers) {
  for (const StateId layer : layers) {
    if (has_entry_work(layer)) {
      lowering_->chores.make_due(first_chore(layer) + schema::chore_enter_layer);
    }
    if (state_of(layer).is_parallel) {
      expect_layers(state_of(layer).children);
    }
  }
}

void States::aim_at(StateId domain, const std::vector<Target>& targets, bool can_fault_first) {
  const bool marks_first = can_fault_first || state_of(domain).is_parallel;
  for (const Target& target : targets) {
    for (StateId state = target.state; state != domain; state = state_of(state).parent) {
      const StateId parent = state_of(state).parent;
      if (!state_of(state).is_layer && (parent != domain || marks_first)) {
        lowering_->set(child_cursor(*lowering_, parent), -cursor_value(*lowering_, state));
      }
    }
  }
  if (state_of(domain).is_parallel) {
    expect_layers(state_of(domain).children);
  }
}

void States::enter_layers(const std::vector<StateId>& layers) {
  prepare_layers(layers);
  for (const StateId layer : layers) {
    enter(layer, false);
  }
}

/// Marks layers as not yet entered, since no cursor of their own says so.
void States::prepare_layers(const std::vector<StateId>& layers) {
  for (const StateId layer : layers) {
    if (const auto flag = is_out_.find(layer); flag != is_out_.end()) {
      lowering_->set(flag->second, 1);
    }
    if (state_of(layer).is_parallel) {
      prepare_layers(state_of(layer).children);
    }
  }
}

void States::enter(StateId state, bool remembers) {
  enter_itself(state);
  enter_within(state, remembers);
}

void States::enter_itself(StateId state) {
  select(state);
  if (state_of(state).is_parallel) {
    prepare_layers(state_of(state).children);
    expect_layers(state_of(state).children);
  }
  run_entry_steps(state);
}

/// Makes the state active from now, and tells the host.
void States::select(StateId state) {
  const State& entered = state_of(state);
  builder_->blame(entered.path, entered.span);
  if (!entered.is_layer) {
    lowering_->set(child_cursor(*lowering_, entered.parent), cursor_value(*lowering_, state));
    builder_->emit(ir::Op::EnterState, ir::raw(state));
  } else if (const auto flag = is_out_.find(state); flag != is_out_.end()) {
    lowering_->set(flag->second, 0);
  }
  if (entered.is_layer && has_entry_work(state)) {
    lowering_->chores.clear(first_chore(state) + schema::chore_enter_layer);
  }
  note_entry_time(state);
}

void States::note_entry_time(StateId state) {
  const ir::Address entered_at = lowering_->storage.entered_at(state);
  if (entered_at.exists() &&
      (!state_of(state).is_layer || lowering_->storage.is_entered_by_itself(state))) {
    Storage& storage = lowering_->storage;
    builder_->emit(ir::Op::Move64, ir::slot(entered_at),
                   can_run_behind_clock_ ? storage.now() : storage.clock());
  }
}

void States::run_entry_steps(StateId state) {
  const State& entered = state_of(state);
  call_behaviour(state, schema::Phase::Enter);
  steps_->run(entered.enter);
  if (entered.is_final) {
    raise_completions(state);
  }
}

void States::raise_completions(StateId final_state) {
  StateId state = final_state;
  do {
    state = state_of(state).parent;
    const State& completed = state_of(state);
    if (completed.done_event != none) {
      builder_->blame(completed.path, completed.span);
      builder_->when(is_complete(state),
                     [&] { builder_->emit(ir::Op::RaiseEvent, ir::raw(completed.done_event)); });
    }
  } while (state_of(state).is_layer && state_of(state).parent != none);
}

void States::enter_within(StateId state, bool remembers) {
  if (state_of(state).children.empty()) {
    return;
  }
  const std::pair key{state, remembers};
  if (!entries_within_.contains(key)) {
    entries_within_[key] = lowering_->block([&] { write_entry_within(state, remembers); });
  }
  builder_->call(entries_within_[key]);
}

/// Emits `visit` for the child that a history cursor holds, and a return. If it holds none, control
/// goes on.
void States::for_remembered_child(StateId state, ir::Operand child,
                                  const std::function<void(StateId)>& visit) {
  std::vector<Choice> choices;
  choices.reserve(state_of(state).children.size());
  for (const StateId each : state_of(state).children) {
    choices.push_back({cursor_value(*lowering_, each), lowering_->block([&] { visit(each); })});
  }
  const ir::BlockId first_time = builder_->new_block();
  dispatch(*builder_, child, std::move(choices), first_time);
  builder_->continue_in(first_time);
}

void States::write_entry_within(StateId state, bool remembers) {
  const State& parent = state_of(state);
  const bool children_remember = remembers || parent.history == History::Deep;
  if (parent.is_parallel) {
    for (const StateId region : parent.children) {
      enter(region, children_remember);
    }
    return;
  }
  if (remembers || parent.history != History::None) {
    for_remembered_child(state, histories_.at(state),
                         [&](StateId child) { enter(child, children_remember); });
  }
  enter_by_default(state, parent.default_entry);
}

void States::enter_by_default(StateId state, const DefaultEntry& entry) {
  aim_at(state, entry.targets, steps_->can_fault(entry.steps));
  steps_->run(entry.steps);
  enter_towards(state, entry.targets);
}

void States::enter_towards(StateId domain, const std::vector<Target>& targets) {
  std::map<StateId, std::vector<Target>> by_child;
  for (const Target& target : targets) {
    if (target.state == domain && target.pseudo_state != none) {
      enter_pseudo_state(target);
      return;
    }
    if (target.state != domain) {
      by_child[child_towards(lowering_->checked, domain, target.state)].push_back(target);
    }
  }
  if (by_child.empty()) {
    enter_within(domain, false);
    return;
  }
  const std::vector<StateId> just_next{by_child.begin()->first};
  for (const StateId child : state_of(domain).is_parallel ? state_of(domain).children : just_next) {
    enter_itself(child);
    enter_towards(child, by_child[child]);
  }
}

void States::enter_pseudo_state(Target target) {
  const std::pair key{target.state, target.pseudo_state};
  if (!pseudo_state_entries_.contains(key)) {
    const Recollection& recollection = recollections_[target.state][target.pseudo_state];
    const PseudoState& pseudo_state = state_of(target.state).pseudo_states[target.pseudo_state];
    const ir::BlockId recalls =
        lowering_->block([&] { enter_recollected(target.state, recollection); });
    pseudo_state_entries_[key] = lowering_->block([&] {
      builder_->jump_unless(lowering_->equals(recollection.has_value, 0), recalls);
      enter_by_default(target.state, pseudo_state.first_time);
    });
  }
  builder_->call(pseudo_state_entries_[key]);
}

/// The body of a routine. What the recollection doesn't cover is entered by default.
void States::enter_recollected(StateId state, const Recollection& recollection) {
  const auto enter_child = [&](StateId child) {
    enter_itself(child);
    if (!state_of(child).children.empty()) {
      builder_->call(lowering_->block([&] { enter_recollected(child, recollection); }));
    }
  };
  const auto known = recollection.children.find(state);
  if (state_of(state).is_parallel && (recollection.is_deep || state == recollection.parent)) {
    std::ranges::for_each(state_of(state).children, enter_child);
    return;
  }
  if (known != recollection.children.end()) {
    for_remembered_child(state, known->second, enter_child);
  }
  // The parent's child is always known here, and its default may be this very pseudo-state.
  if (state != recollection.parent) {
    enter_within(state, false);
  }
}

std::uint32_t States::first_chore(StateId state) const {
  return builder_->program().states[state].owner.detail;
}

/// The cursor holds the child already, and all children keep their time in one place.
void States::enter_selected_child(StateId state) {
  const std::vector<StateId>& children = state_of(state).children;
  builder_->when(child_cursor(*lowering_, state), [&] { note_entry_time(children.front()); });
  for_active_child(*lowering_, state, children, [&](StateId child) {
    builder_->blame(state_of(child).path, state_of(child).span);
    builder_->emit(ir::Op::EnterState, ir::raw(child));
    run_entry_steps(child);
  });
}

/// The load has already selected the initial states, so that the host sees them at once. They are
/// taken back here, and entered in the usual way.
void States::do_chores() {
  Chores& chores = lowering_->chores;
  const auto count = static_cast<StateId>(lowering_->checked.states.size());
  for (StateId state = 0; state < count; ++state) {
    if (lowering_->storage.child_cursor(state) != none) {
      builder_->when(chores.is_due(first_chore(state) + schema::chore_enter_default_child),
                     [&] { lowering_->set(child_cursor(*lowering_, state), 0); });
    }
  }
  for (StateId state = 0; state < count; ++state) {
    if (state_of(state).is_layer) {
      chores.if_due(first_chore(state) + schema::chore_enter_layer, [&] {
        select(state);
        run_entry_steps(state);
      });
    }
    if (lowering_->storage.child_cursor(state) != none) {
      chores.if_due(first_chore(state) + schema::chore_enter_selected_child,
                    [&] { enter_selected_child(state); });
      chores.if_due(first_chore(state) + schema::chore_enter_default_child, [&] {
        // A state around this one may have entered its children already, or gone another way.
        const ir::Operand is_empty = lowering_->equals(child_cursor(*lowering_, state), 0);
        builder_->when(
            builder_->compute(ir::Op::AndI32, is_empty, lowering_->storage.in_state(state)),
            [&] { enter_within(state, false); });
      });
    }
  }
}

// Exiting.

void States::forget_aims(GraphId graph) {
  const CheckedProgram& checked = lowering_->checked;
  const std::vector<StateId>& layers = checked.graphs[graph].layers;
  if (!can_be_cut_short_ || layers.empty()) {
    return;
  }
  for (StateId state = layers.front();
       state < checked.states.size() && checked.states[state].graph == graph; ++state) {
    if (lowering_->storage.child_cursor(state) != none) {
      const ir::Operand cursor = child_cursor(*lowering_, state);
      builder_->emit(ir::Op::MaxI32, cursor, cursor, ir::i32(0));
    }
  }
}

void States::exit_layers(const std::vector<StateId>& layers) {
  std::for_each(layers.rbegin(), layers.rend(), [&](StateId layer) { exit(layer); });
}

/// The strands whose waits end with the state.
std::vector<flow::StrandId> States::waiting_strands(StateId state) const {
  const State& left = state_of(state);
  std::vector<StepListId> lists{left.enter, left.tick};
  for (const Candidate& candidate : candidates_of(lowering_->checked, state)) {
    if (candidate.transition->target == none) {
      lists.push_back(candidate.transition->steps);
    }
  }
  std::vector<flow::StrandId> strands;
  for (const StepListId list : lists) {
    if (list != none && steps_->plan.strands[steps_->plan.list_strands[list]].holds_cursors) {
      strands.push_back(steps_->plan.list_strands[list]);
    }
  }
  return strands;
}

bool States::has_exit_work(StateId state) const {
  return state_of(state).exit != none || state_of(state).behaviour != none;
}

void States::exit(StateId state, bool is_replaced) {
  const State& left = state_of(state);
  if (left.children.empty() && left.behaviour == none && steps_->is_small(left.exit) &&
      waiting_strands(state).empty()) {
    write_exit(state, is_replaced);
    return;
  }
  if (!exits_.contains(state)) {
    exits_[state] = lowering_->block([&] { write_exit(state, false); });
  }
  builder_->call(exits_[state]);
}

void States::exit_within(StateId state) {
  const State& parent = state_of(state);
  if (parent.children.empty()) {
    return;
  }
  if (!exits_within_.contains(state)) {
    exits_within_[state] = lowering_->block([&] {
      if (parent.is_parallel) {
        exit_layers(parent.children);
      } else {
        for_active_child(*lowering_, state, parent.children, [&](StateId child) { exit(child); });
      }
    });
  }
  builder_->call(exits_within_[state]);
}

void States::write_exit(StateId state, bool is_replaced) {
  const State& left = state_of(state);
  record_history(state);
  exit_within(state);
  builder_->blame(left.path, left.span);
  if (const auto flag = is_out_.find(state); flag != is_out_.end()) {
    builder_->when(builder_->compute(ir::Op::Not, flag->second), [&] { exit_itself(state); });
    lowering_->set(flag->second, 1);
  } else {
    exit_itself(state);
  }
  if (!left.is_layer && !is_replaced) {
    lowering_->set(child_cursor(*lowering_, left.parent), 0);
  }
}

void States::exit_itself(StateId state) {
  const State& left = state_of(state);
  const auto begin_exit = [&] {
    if (!left.is_layer) {
      builder_->emit(ir::Op::ExitState, ir::raw(state));
    }
    for (const flow::StrandId strand : waiting_strands(state)) {
      steps_->cursors.kill(strand);
    }
    steps_->run(left.exit);
  };
  if (can_be_cut_short_ && !steps_->is_small(left.exit)) {
    const ir::Operand has_begun = lowering_->new_flag();
    builder_->when(builder_->compute(ir::Op::Not, has_begun), [&] {
      lowering_->set(has_begun, 1);
      begin_exit();
    });
    lowering_->set(has_begun, 0);
  } else {
    begin_exit();
  }
  call_behaviour(state, schema::Phase::Exit);
}

void States::record_history(StateId state) {
  if (const auto history = histories_.find(state); history != histories_.end()) {
    const auto note = [&] {
      builder_->emit(ir::Op::Select32, history->second, ir::i32(0), child_cursor(*lowering_, state),
                     is_at_final_child(state));
    };
    // An exit that a Jump cut short is finished by a second one, when the child may be gone.
    can_be_cut_short_ ? builder_->when(child_cursor(*lowering_, state), note) : note();
  }
  if (const auto own = recollections_.find(state); own != recollections_.end()) {
    for (const Recollection& recollection : own->second) {
      record(*lowering_, recollection, can_be_cut_short_);
    }
  }
}

// While active.

bool States::has_tick(StateId state) const {
  return state_of(state).tick != none || state_of(state).behaviour != none;
}

void States::tick(StateId state) {
  call_behaviour(state, schema::Phase::Tick);
  steps_->run(state_of(state).tick);
}

ir::Operand States::is_at_final_child(StateId state) {
  ir::Operand found = ir::i32(0);
  for (const StateId child : final_children_[state]) {
    const ir::Operand is_active = lowering_->storage.in_state(child);
    found = found.is_constant() ? is_active : builder_->compute(ir::Op::OrI32, found, is_active);
  }
  return found;
}

/// Unlike `done: true`, this never holds for a layer with no children.
ir::Operand States::is_complete(StateId state) {
  if (!state_of(state).is_parallel) {
    return is_at_final_child(state);
  }
  ir::Operand all = ir::i32(1);
  for (const StateId region : state_of(state).children) {
    all = builder_->compute(ir::Op::AndI32, all, is_complete(region));
  }
  return all;
}

ir::Operand States::is_done(StateId state) {
  const State& tested = state_of(state);
  if (tested.children.empty()) {
    return tested.enter == none
               ? ir::i32(1)
               : steps_->cursors.is_at(steps_->plan.list_strands[tested.enter], flow::idle);
  }
  if (!tested.is_parallel) {
    return is_at_final_child(state);
  }
  ir::Operand all = ir::i32(1);
  for (const StateId region : tested.children) {
    all = builder_->compute(ir::Op::AndI32, all, is_done(region));
  }
  return all;
}

}  // namespace gsg::compiler::machine
