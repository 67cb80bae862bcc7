#include "compiler/lower/machine/offer.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/machine/hierarchy.hpp"
#include "compiler/lower/machine/moments.hpp"

namespace gsg::compiler::machine {
namespace {

constexpr Rank no_move = std::numeric_limits<Rank>::max();

class Offer {
 public:
  Offer(flow::Steps& steps, States& states, MoveSlots& slots, std::vector<Candidate> candidates)
      : steps_(&steps),
        lowering_(&steps.lowering),
        builder_(&steps.builder),
        checked_(&steps.lowering.checked),
        states_(&states),
        slots_(&slots),
        moves_(rank_moves(*checked_, std::move(candidates))) {
    for (std::size_t rank = 0; rank < moves_.size(); ++rank) {
      const Move& move = moves_[rank];
      if (has_own_moment(*move.candidate.transition)) {
        timed_layers_.insert(layer_of(*checked_, move.candidate.source));
      }
      by_source_[layer_of(*checked_, move.candidate.source)].push_back(static_cast<Rank>(rank));
      if (move.domain != none) {
        by_domain_[layer_of(*checked_, move.domain)].push_back(static_cast<Rank>(rank));
      }
    }
  }

  void emit(const Landings& landings) {
    if (by_source_.empty()) {
      builder_->jump(landings.unmoved(none));
    } else if (by_source_.size() == 1) {
      fire_at_once(by_source_.begin()->first, landings);
    } else {
      pick_in_all_regions();
      settle_clashes();
      fire_together(landings);
    }
  }

 private:
  // With only one layer to pick, nothing can clash, and a transition fires where its guard held.

  void fire_at_once(StateId layer, const Landings& landings) {
    const StateId top = top_layer_of(*checked_, layer);
    if (layer != top) {
      builder_->jump_unless(lowering_->storage.in_state(layer), landings.unmoved(none));
    }
    const ir::Operand moment =
        timed_layers_.empty() ? ir::Operand{} : builder_->temporary(double_type).scalar();
    const auto picked = [&](Rank rank) {
      return lowering_->block([&] {
        const Move& move = moves_[rank];
        if (has_own_moment(*move.candidate.transition)) {
          set_now(*lowering_, moment);
        }
        fire(move);
        const bool is_known = !checked_->states[top].is_parallel;
        const StateId target = move.candidate.transition->target;
        builder_->jump(landings.moved(is_known ? child_towards(*checked_, top, target) : none));
      });
    };
    const auto unpicked = [&](StateId child) {
      return landings.unmoved(layer == top ? child : none);
    };
    pick_in_layer(*lowering_, *states_, moves_, layer, by_source_[layer],
                  {picked, unpicked, moment});
  }

  void fire(const Move& move) {
    const Transition& transition = *move.candidate.transition;
    lowering_->trace.transition(move.candidate.source, transition);
    if (transition.consume) {
      steps_->run(transition.steps);
      return;
    }
    const StateId left = child_towards(*checked_, move.domain, move.candidate.source);
    if (left == none || checked_->states[move.domain].is_parallel) {
      states_->exit_within(move.domain);
    } else {
      // A pseudo-state of the domain may have steps of its own, before any entry.
      states_->exit(left, transition.steps == none && transition.target != move.domain);
    }
    states_->aim_at(move.domain, transition.targets, steps_->can_fault(transition.steps));
    steps_->run(transition.steps);
    enter_targets(move);
  }

  void enter_targets(const Move& move) {
    if (lowering_->has_moved.exists()) {
      lowering_->set(lowering_->has_moved, 1);
    }
    states_->enter_towards(move.domain, move.candidate.transition->targets);
  }

  // Otherwise each layer has a slot for the best picked move whose domain it directly holds. Two
  // such moves would exit the same state, so one slot is enough. A move that only consumes clashes
  // with nothing, so the layer of its source has a second slot for that.

  ir::Operand slot_in(std::map<StateId, ir::Operand>& slots, StateId layer) {
    ir::Operand& known = slots[layer];
    if (!known.exists()) {
      known = lowering_->new_scratch_int();
    }
    return known;
  }

  ir::Operand slot(StateId layer) { return slot_in(slots_->exiting, layer); }

  ir::Operand scratch_double(ir::Operand& known) {
    if (!known.exists()) {
      known = lowering_->new_scratch_double();
    }
    return known;
  }

  ir::Operand moment_of(StateId layer) {
    return timed_layers_.contains(layer) ? scratch_double(slots_->moments[layer]) : ir::Operand{};
  }

  /// Moves with the same key share a slot.
  using SlotKey = std::pair<StateId, bool>;

  SlotKey slot_key(Rank rank) const {
    const Move& move = moves_[rank];
    const bool consumes = move.domain == none;
    return {layer_of(*checked_, consumes ? move.candidate.source : move.domain), consumes};
  }

  ir::Operand slot(SlotKey key) {
    return slot_in(key.second ? slots_->consuming : slots_->exiting, key.first);
  }

  std::vector<ir::Operand> all_slots() {
    std::set<SlotKey> keys;
    std::vector<ir::Operand> slots;
    for (Rank rank = 0; std::cmp_less(rank, moves_.size()); ++rank) {
      if (keys.insert(slot_key(rank)).second) {
        slots.push_back(slot(slot_key(rank)));
      }
    }
    return slots;
  }

  void pick_in_all_regions() {
    std::vector<StateId> layers;
    layers.reserve(by_source_.size());
    for (const auto& [layer, ranks] : by_source_) {
      layers.push_back(layer);
    }
    for (const ir::Operand& pick : all_slots()) {
      lowering_->set(pick, no_move);
    }
    const Subtree subtree(*checked_, layers);
    for (const StateId top : subtree.children(none)) {
      pick_in_region(subtree, top, ir::i32(no_move), {});
    }
  }

  /// An innermost region picks the best of its own move and those of the layers around it, which
  /// is `outer_best`. If that wins, the region sets `outer_wanted`.
  void pick_in_region(const Subtree& subtree, StateId layer, ir::Operand outer_best,
                      ir::Operand outer_wanted) {
    const ir::Operand own = pick_own(layer);
    const ir::BlockId after = builder_->new_block();
    if (!subtree.children(layer).empty()) {
      const ir::Operand best = builder_->compute(ir::Op::MinI32, own, outer_best);
      const ir::Operand wanted = builder_->temporary(bool_type).scalar();
      lowering_->set(wanted, 1);
      pick_in_nested_regions(subtree, layer, best, wanted);
      builder_->jump_unless(wanted, after);
    }
    const ir::BlockId defers = lowering_->block([&] {
      if (outer_wanted.exists()) {
        lowering_->set(outer_wanted, 1);
      }
      builder_->jump(after);
    });
    builder_->jump_unless(builder_->compute(ir::Op::LessI32, own, outer_best), defers);
    commit(layer, own, after);
    builder_->continue_in(after);
  }

  ir::Operand pick_own(StateId layer) {
    const auto ranks = by_source_.find(layer);
    if (ranks == by_source_.end()) {
      return ir::i32(no_move);
    }
    const ir::Operand own = builder_->temporary(int_type).scalar();
    const ir::BlockId after = builder_->new_block();
    const auto picked = [&](Rank rank) {
      return lowering_->block([&] {
        lowering_->set(own, rank);
        builder_->jump(after);
      });
    };
    lowering_->set(own, no_move);
    pick_in_layer(*lowering_, *states_, moves_, layer, ranks->second,
                  {picked, [&](StateId) { return after; }, moment_of(layer)});
    builder_->continue_in(after);
    return own;
  }

  void pick_in_nested_regions(const Subtree& subtree, StateId state, ir::Operand best,
                              ir::Operand wanted) {
    const std::vector<StateId>& children = subtree.children(state);
    if (!checked_->states[state].is_parallel) {
      for_active_child(*lowering_, state, children, [&](StateId child) {
        pick_in_nested_regions(subtree, child, best, wanted);
      });
      return;
    }
    // A region with no candidates of its own wants the outer move.
    if (children.size() == checked_->states[state].children.size()) {
      lowering_->set(wanted, 0);
    }
    for (const StateId region : children) {
      pick_in_region(subtree, region, best, wanted);
    }
  }

  void commit(StateId layer, ir::Operand own, ir::BlockId after) {
    const auto ranks = by_source_.find(layer);
    if (ranks == by_source_.end()) {
      builder_->jump(after);
      return;
    }
    std::map<SlotKey, ir::BlockId> claims;
    const auto claim = [&](Rank rank) {
      const SlotKey holder = slot_key(rank);
      if (!claims.contains(holder)) {
        claims[holder] = lowering_->block([&] {
          builder_->emit(ir::Op::MinI32, slot(holder), slot(holder), own);
          builder_->jump(after);
        });
      }
      return claims[holder];
    };
    const ir::BlockId usual = claim(ranks->second.front());
    dispatch(*builder_, own, choices(ranks->second, claim), usual);
  }

  /// A move clashes with every move in the layers nested in its own, so it must beat them all.
  void settle_clashes() {
    for (auto outer = by_domain_.rbegin(); outer != by_domain_.rend(); ++outer) {
      std::vector<ir::Operand> nested;
      for (auto inner = outer.base();
           inner != by_domain_.end() && is_within(*checked_, inner->first, outer->first); ++inner) {
        nested.push_back(slot(inner->first));
      }
      if (!nested.empty()) {
        settle_clash(slot(outer->first), nested);
      }
    }
  }

  void settle_clash(ir::Operand outer, const std::vector<ir::Operand>& nested) {
    const ir::Operand wins = builder_->compute(ir::Op::LessI32, outer, best_of(nested));
    builder_->emit(ir::Op::Select32, outer, outer, ir::i32(no_move), wins);
    builder_->when(wins, [&] {
      for (const ir::Operand& loser : nested) {
        lowering_->set(loser, no_move);
      }
    });
  }

  ir::Operand best_of(const std::vector<ir::Operand>& ranks) {
    ir::Operand best = ranks.front();
    for (std::size_t index = 1; index < ranks.size(); ++index) {
      best = builder_->compute(ir::Op::MinI32, best, ranks[index]);
    }
    return best;
  }

  void fire_together(const Landings& landings) {
    builder_->jump_if(lowering_->equals(best_of(all_slots()), no_move), landings.unmoved(none));
    if (lowering_->trace.is_on()) {
      trace_picked_moves();
    }
    if (!timed_layers_.empty()) {
      builder_->emit(ir::Op::Move64, scratch_double(slots_->usual_moment),
                     lowering_->storage.now());
      builder_->emit(ir::Op::Move64, scratch_double(slots_->latest_moment), ir::f64(-1));
    }
    std::for_each(by_domain_.rbegin(), by_domain_.rend(), [&](const auto& layer) {
      for_picked_move(layer.second, [&](const Move& move) {
        go_to_moment_of(move);
        states_->exit_within(move.domain);
        states_->aim_at(move.domain, move.candidate.transition->targets, true);
      });
    });
    run_picked_steps();
    enter_picked_targets();
    builder_->jump(landings.moved(none));
  }

  /// Moves that fire together may each have been due at another moment of the tick.
  void go_to_moment_of(const Move& move) {
    if (has_own_moment(*move.candidate.transition)) {
      set_now(*lowering_, moment_of(layer_of(*checked_, move.candidate.source)));
    } else if (!timed_layers_.empty()) {
      set_now(*lowering_, slots_->usual_moment);
    }
  }

  void enter_picked_targets() {
    const ir::Operand latest = slots_->latest_moment;
    for (const auto& [layer, ranks] : by_domain_) {
      for_picked_move(ranks, [&](const Move& move) {
        go_to_moment_of(move);
        if (!timed_layers_.empty()) {
          builder_->emit(ir::Op::MaxF64, latest, latest, lowering_->storage.now());
        }
        enter_targets(move);
      });
    }
    if (!timed_layers_.empty()) {
      const ir::Operand none_entered = builder_->compute(ir::Op::LessF64, latest, ir::f64(0));
      builder_->emit(ir::Op::Select64, lowering_->storage.now(), slots_->usual_moment, latest,
                     none_entered);
    }
  }

  void trace_picked_moves() {
    std::map<SlotKey, std::vector<Rank>> by_slot;
    for (Rank rank = 0; rank < static_cast<Rank>(moves_.size()); ++rank) {
      by_slot[slot_key(rank)].push_back(rank);
    }
    for (const auto& [key, ranks] : by_slot) {
      for_picked_move(ranks, [&](const Move& move) {
        lowering_->trace.transition(move.candidate.source, *move.candidate.transition);
      });
    }
  }

  /// Runs each `do`, in the order of the regions that picked them.
  void run_picked_steps() {
    std::map<std::pair<StateId, SlotKey>, std::vector<Rank>> by_region;
    for (const auto& [layer, ranks] : by_source_) {
      for (const Rank rank : ranks) {
        if (moves_[rank].candidate.transition->steps != none) {
          // An `any` belongs to the region that it changes, which may be nested in its own.
          by_region[{std::max(layer, slot_key(rank).first), slot_key(rank)}].push_back(rank);
        }
      }
    }
    for (const auto& [region, ranks] : by_region) {
      for_picked_move(ranks, [&](const Move& move) {
        go_to_moment_of(move);
        steps_->run(move.candidate.transition->steps);
      });
    }
  }

  /// Emits `visit` for whichever was picked of some moves that share a slot.
  void for_picked_move(const std::vector<Rank>& ranks,
                       const std::function<void(const Move&)>& visit) {
    const ir::BlockId after = builder_->new_block();
    const auto block_of = [&](Rank rank) {
      return lowering_->block([&] {
        visit(moves_[rank]);
        builder_->jump(after);
      });
    };
    dispatch(*builder_, slot(slot_key(ranks.front())), choices(ranks, block_of), after);
    builder_->continue_in(after);
  }

  static std::vector<Choice> choices(const std::vector<Rank>& ranks,
                                     const std::function<ir::BlockId(Rank)>& block_of) {
    std::vector<Choice> made;
    made.reserve(ranks.size());
    for (const Rank rank : ranks) {
      made.push_back({rank, block_of(rank)});
    }
    return made;
  }

  flow::Steps* steps_;
  Lowering* lowering_;
  ir::Builder* builder_;
  const CheckedProgram* checked_;
  States* states_;
  MoveSlots* slots_;
  std::vector<Move> moves_;
  /// The moves by the layer of their source, and by the layer of their domain.
  std::map<StateId, std::vector<Rank>> by_source_;
  std::map<StateId, std::vector<Rank>> by_domain_;
  /// The layers that have a move with its own moment.
  std::set<StateId> timed_layers_;
};

}  // namespace

void offer(flow::Steps& steps, States& states, MoveSlots& slots, std::vector<Candidate> candidates,
           const Landings& landings) {
  Offer(steps, states, slots, std::move(candidates)).emit(landings);
}

}  // namespace gsg::compiler::machine
