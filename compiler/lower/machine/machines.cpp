#include "compiler/lower/machine/machines.hpp"

#include <algorithm>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/machine/hierarchy.hpp"
#include "compiler/lower/machine/moments.hpp"

namespace gsg::compiler::machine {
namespace {

bool can_move_now(const std::vector<Candidate>& candidates) {
  return std::ranges::any_of(
      candidates, [](const Candidate& candidate) { return has_own_moment(*candidate.transition); });
}

}  // namespace

Machines::Machines(flow::Steps& steps)
    : steps_(&steps),
      lowering_(&steps.lowering),
      builder_(&steps.builder),
      states_(steps),
      offered_(steps.lowering) {
  const CheckedProgram& checked = lowering_->checked;
  for (const State& state : checked.states) {
    for (const auto* transitions : {&state.any, &state.transitions}) {
      for (const Transition& transition : *transitions) {
        for (const EventId pattern : transition.broad_patterns) {
          shared_rounds_[state.graph].patterns.insert(pattern);
        }
      }
    }
  }
  for (StateId state = 0; state < checked.states.size(); ++state) {
    for (const Candidate& candidate : candidates_of(checked, state)) {
      add(candidate);
    }
    if (states_.has_tick(state)) {
      ticking_states_[top_layer_of(checked, state)].push_back(state);
    }
  }
  if (!immediate_candidates_.empty() && steps.plan.cursor_count > 0) {
    steps.links.wait_ended = lowering_->new_scratch_int();
  }
}

void Machines::add(const Candidate& candidate) {
  const CheckedProgram& checked = lowering_->checked;
  const Transition& transition = *candidate.transition;
  const GraphId graph = checked.states[candidate.source].graph;
  const bool is_reaction = transition.target == none && !transition.consume;
  const auto join = [&](Round& round, const OfferedEvent* offered = nullptr) {
    (is_reaction ? round.reactions : round.transitions).emplace_back(candidate).offered = offered;
  };
  bool has_shared_event = !transition.broad_patterns.empty();
  for (const EventId event : transition.events) {
    if (is_shared(graph, event)) {
      has_shared_event = true;
    } else {
      join(deliveries_[graph][event]);
    }
  }
  if (has_shared_event) {
    join(shared_rounds_[graph].round, &offered_);
  }
  if (transition.event == none) {
    join(steps_of_layers_[top_layer_of(checked, candidate.source)]);
  }
  if (transition.event == none && (transition.immediate || transition.done)) {
    immediate_candidates_[graph].push_back(candidate);
  }
}

bool Machines::is_shared(GraphId graph, EventId event) const {
  const auto shared = shared_rounds_.find(graph);
  return shared != shared_rounds_.end() &&
         std::ranges::any_of(lowering_->checked.broad_patterns[event], [&](EventId pattern) {
           return shared->second.patterns.contains(pattern);
         });
}

void Machines::prepare(GraphId graph) {
  states_.expect_layers(lowering_->checked.graphs[graph].layers);
}

void Machines::start(GraphId graph) {
  states_.enter_layers(lowering_->checked.graphs[graph].layers);
  try_immediates(graph);
}

void Machines::stop(GraphId graph) {
  states_.forget_aims(graph);
  states_.exit_layers(lowering_->checked.graphs[graph].layers);
}

std::vector<EventId> Machines::events_of(GraphId graph) const {
  std::vector<EventId> events;
  if (const auto rounds = deliveries_.find(graph); rounds != deliveries_.end()) {
    for (const auto& [event, round] : rounds->second) {
      events.push_back(event);
    }
  }
  for (EventId event = 0;
       shared_rounds_.contains(graph) && event < lowering_->checked.events.size(); ++event) {
    if (is_shared(graph, event)) {
      events.push_back(event);
    }
  }
  return events;
}

ir::BlockId Machines::immediates(GraphId graph) {
  const auto candidates = immediate_candidates_.find(graph);
  if (candidates == immediate_candidates_.end()) {
    return none;
  }
  const auto [known, is_new] = immediate_routines_.try_emplace(graph, none);
  if (!is_new) {
    return known->second;
  }
  const ir::BlockId routine = known->second = builder_->new_block();
  return lowering_->fill(routine, [&] { write_immediates(candidates->second); });
}

void Machines::write_immediates(const std::vector<Candidate>& candidates) {
  ir::BlockId settled = lowering_->returns;
  if (can_move_now(candidates)) {
    const ir::Operand before = lowering_->new_scratch_double();
    builder_->emit(ir::Op::Move64, before, lowering_->storage.now());
    builder_->fall_into(builder_->new_block());
    settled = lowering_->block([&] { set_now(*lowering_, before); });
  }
  const ir::BlockId round = builder_->current();
  const auto again = [&](StateId) {
    return lowering_->block([&] { builder_->exit(ir::ExitKind::Loop, {}, {round}); });
  };
  offer(*steps_, states_, slots_, candidates, {again, [&](StateId) { return settled; }});
}

void Machines::try_immediates(GraphId graph) {
  if (const ir::BlockId routine = immediates(graph); routine != none) {
    builder_->call(routine);
  }
}

void Machines::react(const std::vector<Candidate>& reactions, ir::Operand taken) {
  std::multimap<StateId, Candidate> by_source;
  std::vector<StateId> sources;
  for (const Candidate& reaction : reactions) {
    by_source.emplace(reaction.source, reaction);
    sources.push_back(reaction.source);
  }
  const auto react_in = [&](StateId state) {
    const auto [first, last] = by_source.equal_range(state);
    for (auto reaction = first; reaction != last; ++reaction) {
      const ir::BlockId next = builder_->new_block();
      test_guard(*lowering_, states_, reaction->second, next);
      if (taken.exists()) {
        lowering_->set(taken, 1);
      }
      lowering_->trace.transition(state, *reaction->second.transition);
      steps_->run(reaction->second.transition->steps);
      builder_->fall_into(next);
    }
  };
  const Subtree subtree(lowering_->checked, sources);
  for (const StateId layer : subtree.children(none)) {
    walk_active(*lowering_, subtree, layer, react_in);
  }
}

void Machines::deliver(GraphId graph, EventId event, ir::Operand taken) {
  if (!is_shared(graph, event)) {
    write_delivery(deliveries_[graph][event], taken);
    return;
  }
  SharedRound& shared = shared_rounds_[graph];
  if (shared.routine == none) {
    shared.taken = lowering_->new_scratch_int();
    shared.routine = lowering_->block([&] {
      lowering_->set(shared.taken, 0);
      write_delivery(shared.round, shared.taken);
    });
  }
  offered_.set(event);
  builder_->call(shared.routine);
  if (taken.exists()) {
    builder_->emit(ir::Op::OrI32, taken, taken, shared.taken);
  }
}

void Machines::write_delivery(const Round& round, ir::Operand taken) {
  react(round.reactions, taken);
  const ir::BlockId after = builder_->new_block();
  const ir::BlockId moved = lowering_->block([&] {
    if (taken.exists()) {
      lowering_->set(taken, 1);
    }
    builder_->jump(after);
  });
  offer(*steps_, states_, slots_, round.transitions,
        {[&](StateId) { return moved; }, [&](StateId) { return after; }});
  builder_->continue_in(after);
}

void Machines::step(StateId layer) {
  const Round& round = steps_of_layers_[layer];
  react(round.reactions, {});
  const ir::BlockId end = builder_->new_block();
  Landings landings;
  landings.moved = landings.unmoved = write_ticks(layer, end);
  const GraphId graph = lowering_->checked.states[layer].graph;
  // The immediate transitions that follow a move share its moment, and the `tick` steps don't.
  const bool moves_now = can_move_now(round.transitions);
  const auto settle = [&](StateId child) {
    return lowering_->block([&] {
      try_immediates(graph);
      if (moves_now) {
        set_now(*lowering_, lowering_->storage.clock());
      }
      builder_->jump(landings.unmoved(child));
    });
  };
  if (immediates(graph) != none) {
    landings.moved = [settles = settle(none)](StateId) { return settles; };
  } else if (moves_now) {
    landings.moved = settle;
  }
  offer(*steps_, states_, slots_, round.transitions, landings);
  builder_->continue_in(end);
}

/// Gives where a layer's ticks begin, by its active child. Where that is known, as it is after a
/// guard, a flat layer needs no second dispatch.
std::function<ir::BlockId(StateId)> Machines::write_ticks(StateId layer, ir::BlockId end) {
  const Subtree subtree(lowering_->checked, ticking_states_[layer]);
  const auto ticks_from = [&](StateId top) {
    return lowering_->block([&] {
      walk_active(*lowering_, subtree, top, [&](StateId state) { states_.tick(state); });
      builder_->jump(end);
    });
  };
  if (states_.has_tick(layer) || lowering_->checked.states[layer].is_parallel ||
      subtree.children(layer).empty()) {
    return [whole = ticks_from(layer)](StateId) { return whole; };
  }
  std::map<StateId, ir::BlockId> starts;
  std::vector<Choice> choices;
  for (const StateId child : subtree.children(layer)) {
    starts[child] = ticks_from(child);
    choices.push_back({cursor_value(*lowering_, child), starts[child]});
  }
  starts[none] = lowering_->block(
      [&] { dispatch(*builder_, child_cursor(*lowering_, layer), std::move(choices), end); });
  return [starts = std::move(starts), end](StateId child) {
    const auto found = starts.find(child);
    return found == starts.end() ? end : found->second;
  };
}

}  // namespace gsg::compiler::machine
