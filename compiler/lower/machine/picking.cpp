#include "compiler/lower/machine/picking.hpp"

#include <algorithm>
#include <map>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/machine/hierarchy.hpp"
#include "compiler/lower/machine/moments.hpp"
#include "compiler/lower/machine/offered_event.hpp"

namespace gsg::compiler::machine {
namespace {

/// The moves of one priority.
struct Level {
  std::vector<Rank> any;
  std::map<StateId, std::vector<Rank>> by_source;
};

class LayerPick {
 public:
  LayerPick(Lowering& lowering, States& states, const std::vector<Move>& moves, StateId layer,
            const PickOutcomes& outcomes)
      : lowering_(&lowering),
        builder_(&lowering.builder),
        states_(&states),
        moves_(&moves),
        layer_(layer),
        outcomes_(&outcomes) {}

  void emit(const std::vector<Rank>& ranks) {
    const std::vector<Level> levels = split_by_priority(ranks);
    if (std::ranges::count_if(levels, [](const Level& level) { return !level.any.empty(); }) > 1) {
      any_is_blocked_ = builder_->temporary(bool_type).scalar();
      lowering_->set(any_is_blocked_, 0);
    }
    for (const Level& level : levels) {
      try_any(level.any);
      if (&level == &levels.back()) {
        try_states(level, outcomes_->unpicked);
        return;
      }
      const ir::BlockId next = builder_->new_block();
      try_states(level, [&](StateId) { return next; });
      builder_->continue_in(next);
    }
    builder_->jump(outcomes_->unpicked(none));
  }

 private:
  using Onward = std::function<ir::BlockId(StateId)>;

  const Candidate& candidate(Rank rank) const { return (*moves_)[rank].candidate; }

  std::vector<Level> split_by_priority(const std::vector<Rank>& ranks) const {
    std::vector<Level> levels;
    const Transition* previous = nullptr;
    for (const Rank rank : ranks) {
      const Candidate& next = candidate(rank);
      if (previous == nullptr || previous->priority != next.transition->priority) {
        levels.emplace_back();
      }
      previous = next.transition;
      (next.is_any ? levels.back().any : levels.back().by_source[next.source]).push_back(rank);
    }
    return levels;
  }

  ir::Operand are_active(const std::vector<Target>& targets) {
    ir::Operand all;
    for (const Target& target : targets) {
      const ir::Operand is_active = lowering_->storage.in_state(target.state);
      all = all.exists() ? builder_->compute(ir::Op::AndI32, all, is_active) : is_active;
    }
    return all;
  }

  void try_any(const std::vector<Rank>& ranks) {
    if (ranks.empty()) {
      return;
    }
    const ir::BlockId after = builder_->new_block();
    builder_->jump_if(states_->is_at_final_child(layer_), after);
    ir::BlockId blocks_the_rest = after;
    if (any_is_blocked_.exists()) {
      builder_->jump_if(any_is_blocked_, after);
      blocks_the_rest = lowering_->block([&] {
        lowering_->set(any_is_blocked_, 1);
        builder_->jump(after);
      });
    }
    for (auto rank = ranks.begin(); rank != ranks.end();) {
      const Transition* transition = candidate(*rank).transition;
      const ir::BlockId next = builder_->new_block();
      test_guard(*lowering_, *states_, candidate(*rank), next, outcomes_->moment);
      if (!transition->reenter && !transition->consume) {
        builder_->jump_if(
            are_active(transition->targets),
            lowering_->trace.held_back(blocks_the_rest, *transition, "its target is active"));
      }
      for (; rank + 1 != ranks.end() && candidate(rank[1]).transition == transition; ++rank) {
        const ir::Operand is_active = lowering_->storage.in_state((*moves_)[*rank].domain);
        builder_->jump_if(is_active, outcomes_->picked(*rank));
      }
      builder_->jump(outcomes_->picked(*rank++));
      builder_->continue_in(next);
    }
    builder_->fall_into(after);
  }

  void try_states(const Level& level, const Onward& onward) {
    std::vector<StateId> sources;
    sources.reserve(level.by_source.size());
    for (const auto& [source, ranks] : level.by_source) {
      sources.push_back(source);
    }
    descend(level, Subtree(lowering_->checked, sources), layer_, onward);
  }

  /// Goes down to the innermost active state first. Each state's tests lead on to its parent's.
  void descend(const Level& level, const Subtree& subtree, StateId state, const Onward& onward) {
    Onward own_tests = onward;
    if (const auto own = level.by_source.find(state); own != level.by_source.end()) {
      const ir::BlockId tests = lowering_->block([&] { try_each(own->second, onward(none)); });
      own_tests = [tests](StateId) { return tests; };
    }
    std::vector<Choice> choices;
    for (const StateId child : subtree.children(state)) {
      const ir::BlockId next = own_tests(state == layer_ ? child : none);
      const auto try_child = [&] { descend(level, subtree, child, [&](StateId) { return next; }); };
      choices.push_back({cursor_value(*lowering_, child), lowering_->block(try_child)});
    }
    if (choices.empty()) {
      builder_->jump(own_tests(none));
    } else {
      dispatch(*builder_, child_cursor(*lowering_, state), std::move(choices), own_tests(none));
    }
  }

  void try_each(const std::vector<Rank>& ranks, ir::BlockId otherwise) {
    for (const Rank rank : ranks) {
      const ir::BlockId next = builder_->new_block();
      test_guard(*lowering_, *states_, candidate(rank), next, outcomes_->moment);
      builder_->jump(outcomes_->picked(rank));
      builder_->continue_in(next);
    }
    builder_->jump(otherwise);
  }

  Lowering* lowering_;
  ir::Builder* builder_;
  States* states_;
  const std::vector<Move>* moves_;
  StateId layer_;
  const PickOutcomes* outcomes_;
  /// A valid `any` whose target was active has blocked those of lower priorities.
  ir::Operand any_is_blocked_;
};

}  // namespace

void test_guard(Lowering& lowering, States& states, const Candidate& candidate,
                ir::BlockId otherwise, ir::Operand moment) {
  ir::Builder& builder = lowering.builder;
  const Transition& transition = *candidate.transition;
  builder.blame(lowering.checked.states[candidate.source].path, transition.span);
  if (candidate.offered != nullptr) {
    candidate.offered->require_match(transition, otherwise);
  }
  if (transition.done) {
    builder.jump_unless(states.is_done(candidate.source),
                        lowering.trace.held_back(otherwise, transition, "the state is not done"));
  }
  ir::Operand duration;
  ir::Operand elapsed;
  if (transition.after != none) {
    duration = lowering.read(transition.after).scalar();
    const ir::Operand end = lowering.earliest_end(duration);
    elapsed = lowering.storage.state_time(candidate.source, candidate.is_any);
    builder.jump_if(builder.compute(ir::Op::LessF64, elapsed, end),
                    lowering.trace.held_back(otherwise, transition, "`after` has not passed"));
  }
  if (transition.when != none) {
    lowering.require(transition.when, lowering.trace.held_back(otherwise, transition,
                                                               "`when` is false", transition.when));
  }
  if (has_own_moment(transition)) {
    states.due_moments().find(moment, elapsed, duration);
  }
}

void pick_in_layer(Lowering& lowering, States& states, const std::vector<Move>& moves,
                   StateId layer, const std::vector<Rank>& ranks, const PickOutcomes& outcomes) {
  LayerPick(lowering, states, moves, layer, outcomes).emit(ranks);
}

}  // namespace gsg::compiler::machine
