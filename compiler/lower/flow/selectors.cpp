// Selector and Fail, of which behaviour trees are made.

#include <algorithm>
#include <limits>

#include "compiler/lower/dispatch.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

/// What the choice that is under way has found of a case. A case that a patch adds has the first.
enum Standing : std::int32_t { HeldBack, Offered, Tried };

class Selector {
 public:
  Selector(Steps& steps, const FlowNode& self)
      : steps_(&steps),
        self_(&self),
        lowering_(&steps.lowering),
        builder_(&steps.builder),
        is_scored_(find_input(self.node.items.front().inputs, "Score") != none),
        starting_(steps.cursors.add_running(self.strand)),
        has_failed_(steps.cursors.add_running(self.strand)),
        waiting_(steps.cursors.add_mark(self.strand, self.id, "", {}, {})),
        begin_(steps.builder.new_block()),
        end_cases_(steps.builder.new_block()) {
    for (const Item& item : self.node.items) {
      Case& added =
          cases_.emplace_back(Case{.item = &item,
                                   .strand = steps.plan.list_strands[item.triggers.front().steps],
                                   .start = builder_->new_block(),
                                   .onward = builder_->new_block()});
      if (is_scored_ || is_gated(item)) {
        added.standing = self.node.can_wait
                             ? lowering_->storage
                                   .item_field(self.id, item, "standing", ir::Role::Cache, int_type)
                                   .scalar()
                             : lowering_->new_scratch_int();
      }
    }
    if (is_scored_) {
      score_ = self.node.can_wait
                   ? lowering_->storage.node_field(self.id, "score", ir::Role::Cache, double_type)
                         .scalar()
                   : lowering_->new_scratch_double();
    }
  }

  void lower() {
    finished_ = lowering_->block([&] { end_choice("Done"); });
    exhausted_ = lowering_->block([&] { end_choice("Failed"); });
    for (const Case& each : cases_) {
      link(each);
      lowering_->fill(each.start, [&] { start(each); });
    }
    lowering_->fill(end_cases_, [&] {
      for (const Case& each : cases_) {
        builder_->when(steps_->cursors.slot(each.strand),
                       [&] { steps_->cursors.kill(each.strand); });
      }
    });
    steps_->on_pin(*self_, "Stop", [&] { stop(); });
    if (self_->node.can_wait) {
      add_listeners();
    }
    // In a cycle, a running case can stop this node and then begin to wait.
    if (steps_->plan.strands[self_->strand].cycle != none) {
      builder_->call(end_cases_);
    }
    builder_->fall_into(begin_);
    is_scored_ ? choose_by_score() : choose_in_order();
  }

 private:
  struct Case {
    const Item* item = nullptr;
    StrandId strand = none;
    ir::BlockId start = none;
    /// Where the choice goes on if it is held back or fails.
    ir::BlockId onward = none;
    /// It doesn't exist where nothing needs it.
    ir::Operand standing;
  };

  ExpressionId setting(std::string_view name) const { return find_input(self_->node.inputs, name); }

  bool is_never(std::string_view name) const {
    const Expression& value = lowering_->checked.expressions[setting(name)];
    return value.kind == ExpressionKind::Constant && value.constant().numbers.front() == 0;
  }

  void set_standing(const Case& each, Standing standing) {
    if (each.standing.exists()) {
      lowering_->set(each.standing, standing);
    }
  }

  /// Goes to `otherwise` unless `when` and `once` allow the case.
  void require_offer(const Case& each, ir::BlockId otherwise) {
    if (is_gated(*each.item)) {
      lowering_->expressions.begin_reader();
      builder_->jump_unless(steps_->is_offered(self_->id, *each.item), lowering_->block([&] {
        set_standing(each, HeldBack);
        builder_->jump(otherwise);
      }));
    }
  }

  /// As a double. NaN is the lowest.
  ir::Operand read_score(const Case& each) {
    const ir::Value score = lowering_->read(find_input(each.item->inputs, "Score"));
    const ir::Operand wide = score.type.kind == TypeKind::Float
                                 ? builder_->compute(ir::Op::F32ToF64, score.scalar())
                                 : score.scalar();
    return builder_->compute(ir::Op::MaxF64, ir::f64(-std::numeric_limits<double>::infinity()),
                             wide);
  }

  void choose_in_order() {
    for (const Case& each : cases_) {
      require_offer(each, each.onward);
      builder_->jump(each.start);
      builder_->continue_in(each.onward);
    }
    builder_->jump(exhausted_);
  }

  /// A score is only read if its case is offered, since `when` may be what keeps it from faulting.
  void choose_by_score() {
    for (const Case& each : cases_) {
      set_standing(each, HeldBack);
    }
    const ir::BlockId rank = builder_->new_block();
    builder_->fall_into(rank);
    const ir::Operand best = lowering_->new_scratch_int();
    lowering_->set(best, -1);
    std::vector<Choice> choices;
    for (const Case& each : cases_) {
      const ir::BlockId next = builder_->new_block();
      const auto number = static_cast<std::int32_t>(choices.size());
      builder_->jump_if(lowering_->equals(each.standing, Tried), next);
      require_offer(each, next);
      set_standing(each, Offered);
      const ir::Operand score = read_score(each);
      const ir::Operand is_first = builder_->compute(ir::Op::LessI32, best, ir::i32(0));
      const ir::Operand is_higher = builder_->compute(ir::Op::LessF64, score_, score);
      builder_->jump_unless(builder_->compute(ir::Op::OrI32, is_first, is_higher), next);
      builder_->emit(ir::Op::Move64, score_, score);
      lowering_->set(best, number);
      builder_->fall_into(next);
      choices.push_back({number, each.start});
      lowering_->fill(each.onward, [&] { builder_->jump(rank); });
    }
    dispatch(*builder_, best, std::move(choices), exhausted_);
  }

  /// While a case is being started, this code is on the stack, and the cursor tells it how it
  /// ended.
  void start(const Case& each) {
    set_standing(each, Tried);
    steps_->take_item(self_->id, *each.item);
    steps_->cursors.move_to(self_->strand, starting_);
    steps_->call_strand(each.item->triggers.front().steps);
    const ir::BlockId waits = lowering_->block([&] {
      // A Stop from further out may have cancelled the case already, and it then counts as
      // finished.
      builder_->jump_unless(steps_->cursors.slot(each.strand), lowering_->block([&] {
        steps_->cursors.move_to(self_->strand, running);
        builder_->jump(finished_);
      }));
      wait();
    });
    const ir::BlockId failed = lowering_->block([&] {
      steps_->cursors.move_to(self_->strand, running);
      builder_->jump(each.onward);
    });
    dispatch(*builder_, position(),
             {{starting_, waits}, {running, finished_}, {has_failed_, failed}}, lowering_->returns);
  }

  void link(const Case& each) {
    const auto ending = [&](ir::BlockId if_waiting, CursorValue if_starting) {
      return lowering_->block([&] {
        const ir::BlockId wakes = lowering_->block([&] {
          steps_->cursors.move_to(self_->strand, running);
          builder_->jump(if_waiting);
        });
        const ir::BlockId tells =
            lowering_->block([&] { steps_->cursors.move_to(self_->strand, if_starting); });
        dispatch(*builder_, position(), {{waiting_, wakes}, {starting_, tells}},
                 lowering_->returns);
      });
    };
    steps_->links.link_case(each.strand, {.starting = starting_,
                                          .waiting = waiting_,
                                          .next = ending(finished_, running),
                                          .end_cases = end_cases_,
                                          .if_failed = ending(each.onward, has_failed_)});
    steps_->cursors.set_parent_mark(each.strand, steps_->cursors.reference(self_->strand, waiting_),
                                    steps_->plan.strands[each.strand].cycle == none);
  }

  /// A case can stop its own Selector whether or not it has waited yet.
  void stop() {
    builder_->when(steps_->cursors.is_at(self_->strand, starting_),
                   [&] { steps_->cursors.move_to(self_->strand, idle); });
    steps_->stop(*self_);
  }

  ir::Operand position() const { return steps_->cursors.slot(self_->strand); }

  void wait() {
    skip_current(*steps_, *self_, Occasion::Tick);
    steps_->wait_at(*self_, waiting_);
  }

  /// Between two choices, one that repeats waits with no case under way.
  void end_choice(std::string_view trigger) {
    const ir::BlockId fires = steps_->firing(*self_, find_trigger(self_->node, trigger));
    if (is_never("Repeat")) {
      builder_->jump(fires);
      return;
    }
    lowering_->require(setting("Repeat"), fires);
    wait();
  }

  void go_on_if_no_case_waits(ir::BlockId otherwise) {
    for (const Case& each : cases_) {
      builder_->jump_if(steps_->cursors.slot(each.strand), otherwise);
    }
  }

  void add_listeners() {
    const ir::BlockId lost = lowering_->block([&] {
      go_on_if_no_case_waits(lowering_->returns);
      steps_->wake(*self_);
      builder_->jump(finished_);
    });
    steps_->listeners.losses.push_back({self_->id, self_->strand, waiting_, lost});
    const bool can_interrupt =
        !is_never("Interrupt") && std::ranges::any_of(self_->node.items, is_gated);
    if (can_interrupt || !is_never("Repeat")) {
      steps_->listeners.updates.push_back(
          {self_->id, self_->strand, waiting_, lowering_->block([&] { update(can_interrupt); })});
    }
  }

  void update(bool can_interrupt) {
    const ir::BlockId chooses_again = lowering_->block([&] {
      steps_->wake(*self_);
      builder_->jump(begin_);
    });
    const ir::BlockId watches = can_interrupt ? builder_->new_block() : lowering_->returns;
    if (is_never("Repeat")) {
      builder_->jump(watches);
    } else {
      go_on_if_no_case_waits(watches);
      builder_->jump(chooses_again);
    }
    if (!can_interrupt) {
      return;
    }
    builder_->continue_in(watches);
    lowering_->require(setting("Interrupt"), lowering_->returns);
    watch_conditions(lowering_->block([&] {
      lowering_->trace.trigger(self_->id, "is interrupted, and chooses again");
      builder_->call(end_cases_);
      builder_->jump(chooses_again);
    }));
  }

  /// Goes through the cases as written. Without scores, those after the one that waits don't
  /// matter.
  void watch_conditions(ir::BlockId interrupted) {
    const ir::Operand wins_ties = is_scored_ ? lowering_->new_scratch_int() : ir::Operand{};
    if (is_scored_) {
      lowering_->set(wins_ties, 1);
    }
    for (const Case& each : cases_) {
      const ir::BlockId next = builder_->new_block();
      builder_->jump_if(steps_->cursors.slot(each.strand), lowering_->block([&] {
        if (const ExpressionId when = each.item->when; when != none) {
          lowering_->require(
              when, lowering_->trace.held_back(interrupted, "`when` has turned false", when));
        }
        if (is_scored_) {
          lowering_->set(wins_ties, 0);
          builder_->jump(next);
        }
      }));
      if (is_gated(*each.item)) {
        watch_rival(each, wins_ties, interrupted, next);
      }
      builder_->fall_into(next);
    }
  }

  /// One that was on offer and failed doesn't interrupt, until it has been held back for a while.
  void watch_rival(const Case& each, ir::Operand wins_ties, ir::BlockId interrupted,
                   ir::BlockId next) {
    require_offer(each, next);
    builder_->jump_unless(lowering_->equals(each.standing, HeldBack), next);
    if (!is_scored_) {
      builder_->jump(interrupted);
      builder_->continue_in(builder_->new_block());
      return;
    }
    set_standing(each, Offered);
    const ir::Operand score = read_score(each);
    builder_->jump_if(builder_->compute(ir::Op::LessF64, score_, score), interrupted);
    const ir::Operand is_tied = builder_->compute(ir::Op::EqualF64, score_, score);
    builder_->jump_if(builder_->compute(ir::Op::AndI32, is_tied, wins_ties), interrupted);
  }

  Steps* steps_;
  const FlowNode* self_;
  Lowering* lowering_;
  ir::Builder* builder_;
  bool is_scored_;
  CursorValue starting_;
  CursorValue has_failed_;
  CursorValue waiting_;
  ir::BlockId begin_;
  ir::BlockId end_cases_;
  ir::BlockId finished_ = none;
  ir::BlockId exhausted_ = none;
  std::vector<Case> cases_;
  /// That of the chosen case, when it was chosen.
  ir::Operand score_;
};

}  // namespace

template <>
void lower_node<NodeKind::Selector>(Steps& steps, const FlowNode& self) {
  Selector(steps, self).lower();
}

template <>
void lower_node<NodeKind::Fail>(Steps& steps, const FlowNode& self) {
  steps.builder.jump(steps.failure(self.strand));
}

}  // namespace gsg::compiler::flow
