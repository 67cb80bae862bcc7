// The nodes that fire one of several triggers.

#include <algorithm>
#include <set>

#include "compiler/language/functions/library.hpp"
#include "compiler/lower/flow/nodes.hpp"

namespace gsg::compiler::flow {
namespace {

ir::BlockId case_firing(Steps& steps, const FlowNode& self, const Item& item) {
  return steps.lowering.block([&] { fire_item(steps, self, item, item.triggers.front().steps); });
}

void test_case(Steps& steps, const FlowNode& self, const Item& item, ir::BlockId next) {
  Expressions& expressions = steps.lowering.expressions;
  const ExpressionId condition = find_input(item.inputs, "Condition");
  const ir::BlockId taken = case_firing(steps, self, item);
  steps.lowering.trace.blame(self.node.name, steps.lowering.checked.expressions[condition].span,
                             self.node.activation);
  const ir::BlockId fails = steps.lowering.trace.held_back(next, "this case fails", condition);
  if (!is_gated(item)) {
    expressions.branch(condition, taken, fails);
    return;
  }
  const ir::Operand offered = steps.is_offered(self.id, item);
  // A Switch must stay in one reader, so that its Value is computed once.
  if (self.node.kind == NodeKind::Switch || expressions.is_harmless(condition)) {
    const ir::Operand holds = expressions.value(condition).scalar();
    steps.builder.jump_unless(offered, next);
    steps.builder.branch(holds, taken, fails);
    return;
  }
  steps.builder.jump_unless(offered, next);
  expressions.branch(condition, taken, fails);
  expressions.begin_reader();
}

/// As a double. A weight that is negative, NaN or not on offer is zero.
ir::Operand weight_of(Steps& steps, const FlowNode& self, const Item& item) {
  ir::Builder& builder = steps.builder;
  const ir::Operand offered = steps.is_offered(self.id, item);
  const ir::Value written = steps.lowering.expressions.value(find_input(item.inputs, "Weight"));
  ir::Operand weight = written.scalar();
  if (written.type.kind == TypeKind::Float) {
    weight = builder.compute(ir::Op::F32ToF64, weight);
  }
  weight = builder.compute(ir::Op::MaxF64, ir::f64(0), weight);
  return is_gated(item) ? builder.compute(ir::Op::Select64, weight, ir::f64(0), offered) : weight;
}

/// The cases that a Stepper fires in one round.
std::vector<std::size_t> stepper_round(const Node& node) {
  std::vector<std::size_t> round;
  round.reserve(2 * node.items.size());
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    round.push_back(index);
  }
  if (node.mode == "ping_pong") {
    for (std::size_t index = node.items.size(); index > 2; --index) {
      round.push_back(index - 2);
    }
  }
  return round;
}

ir::Role turn_role(const Node& stepper) {
  if (stepper.mode == "ping_pong") {
    return ir::Role::PingPongTurn;
  }
  return stepper.mode == "hold" ? ir::Role::HoldingTurn : ir::Role::Turn;
}

/// A case of a Stepper that shuffles. All of these are bools.
struct Card {
  ir::Operand is_dealt;
  ir::Operand was_last;
  ir::Operand is_offered;
  ir::Operand can_be_drawn;
};

/// Sets `can_be_drawn`, and gives how many can.
ir::Operand find_drawable(ir::Builder& builder, std::vector<Card>& cards) {
  const auto unless = [&](ir::Operand kept, ir::Operand excluded) {
    return builder.compute(ir::Op::AndI32, kept, builder.compute(ir::Op::Not, excluded));
  };
  ir::Operand any_is_left = ir::i32(0);
  ir::Operand any_is_offered = ir::i32(0);
  for (const Card& card : cards) {
    any_is_left =
        builder.compute(ir::Op::OrI32, any_is_left, unless(card.is_offered, card.is_dealt));
    any_is_offered = builder.compute(ir::Op::OrI32, any_is_offered, card.is_offered);
  }
  const ir::Operand deals_again = unless(any_is_offered, any_is_left);
  ir::Operand others = ir::i32(0);
  for (Card& card : cards) {
    builder.emit(ir::Op::Move32, card.is_dealt, unless(card.is_dealt, deals_again));
    card.can_be_drawn = unless(card.is_offered, card.is_dealt);
    others = builder.compute(ir::Op::OrI32, others, unless(card.can_be_drawn, card.was_last));
  }
  // The last one only comes again at once if there is no other.
  ir::Operand count = ir::i32(0);
  for (Card& card : cards) {
    card.can_be_drawn =
        unless(card.can_be_drawn, builder.compute(ir::Op::AndI32, card.was_last, others));
    count = builder.compute(ir::Op::AddI32, count, card.can_be_drawn);
  }
  return count;
}

/// Each case remembers for itself whether it has been dealt, so that edits can't mix them up.
void lower_shuffle(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  ir::Builder& builder = steps.builder;
  std::vector<Card> cards;
  for (const Item& item : self.node.items) {
    const auto flag = [&](const std::string& name) {
      return lowering.storage.item_field(self.id, item, name, ir::Role::Memory, bool_type).scalar();
    };
    cards.push_back({flag("dealt"), flag("last"), steps.is_offered(self.id, item)});
  }
  steps.on_pin(self, "Reset", [&] {
    std::ranges::for_each(cards, [&](const Card& card) { lowering.set(card.is_dealt, 0); });
    steps.stop(self);
  });
  const ir::Operand count = find_drawable(builder, cards);
  builder.jump_unless(count, self.after);
  builder.require_random();
  ir::Operand to_pass = builder.compute(ir::Op::RandomI32, ir::i32(0), count);
  for (const Card& card : cards) {
    builder.emit(ir::Op::AndI32, card.was_last, card.can_be_drawn, lowering.equals(to_pass, 0));
    builder.emit(ir::Op::OrI32, card.is_dealt, card.is_dealt, card.was_last);
    to_pass = builder.compute(ir::Op::SubI32, to_pass, card.can_be_drawn);
  }
  for (std::size_t index = 0; index < cards.size(); ++index) {
    builder.jump_if(cards[index].was_last, lowering.block([&] {
      const Item& item = self.node.items[index];
      set_output(steps, self, "Index", ir::raw(index));
      fire_item(steps, self, item, item.triggers.front().steps);
    }));
  }
  builder.jump(self.after);
}

/// How many conditions `and`, `or` and `xor` join in an item's `when`, and one more for `once`.
std::int32_t count_conditions(const CheckedProgram& checked, const Item& item) {
  std::int32_t count = item.once ? 1 : 0;
  std::set<ExpressionId> seen{none};
  for (std::vector<ExpressionId> open{item.when}; !open.empty();) {
    const ExpressionId id = open.back();
    open.pop_back();
    if (!seen.insert(id).second) {
      continue;
    }
    const Expression& condition = checked.expressions[id];
    const bool is_xor = condition.kind == ExpressionKind::Function &&
                        library::functions()[condition.index].name == "xor";
    const bool joins =
        is_xor || condition.kind == ExpressionKind::And || condition.kind == ExpressionKind::Or;
    count += (id == item.when ? 1 : 0) + (joins ? 1 : 0);
    open.insert(open.end(), condition.operands.begin(), condition.operands.end());
  }
  return count;
}

/// A double by which the cases of a Salient are compared. One that is not on offer has `unoffered`.
constexpr double unoffered = -1e30;
ir::Operand rank_of(Steps& steps, const FlowNode& self, const Item& item, ir::Operand times_taken,
                    ir::Operand score_weight, ir::Operand taking_weight) {
  ir::Builder& builder = steps.builder;
  const ir::Operand offered = steps.is_offered(self.id, item);
  const ExpressionId written = find_input(item.inputs, "Score");
  const ir::Operand score = written != none
                                ? steps.lowering.expressions.value(written).scalar()
                                : ir::i32(count_conditions(steps.lowering.checked, item));
  const auto weighed = [&](ir::Operand number, ir::Operand weight) {
    return builder.compute(ir::Op::MulF64, builder.compute(ir::Op::I32ToF64, number), weight);
  };
  const ir::Operand rank = builder.compute(ir::Op::AddF64, weighed(score, score_weight),
                                           weighed(times_taken, taking_weight));
  return is_gated(item) ? builder.compute(ir::Op::Select64, rank, ir::f64(unoffered), offered)
                        : rank;
}

void lower_branch(Steps& steps, const FlowNode& self) {
  for (const Item& item : self.node.items) {
    const ir::BlockId next = steps.builder.new_block();
    test_case(steps, self, item, next);
    steps.builder.continue_in(next);
  }
  steps.fire(self, "Default");
}

}  // namespace

template <>
void lower_node<NodeKind::If>(Steps& steps, const FlowNode& self) {
  const ir::BlockId if_true = steps.firing(self, find_trigger(self.node, "IfTrue"));
  const ir::BlockId if_false = steps.firing(self, find_trigger(self.node, "IfFalse"));
  const ExpressionId condition = find_input(self.node.inputs, "Condition");
  steps.lowering.expressions.branch(
      condition, if_true,
      steps.lowering.trace.held_back(if_false, "Condition is false", condition));
}

template <>
void lower_node<NodeKind::Branch>(Steps& steps, const FlowNode& self) {
  lower_branch(steps, self);
}

template <>
void lower_node<NodeKind::Switch>(Steps& steps, const FlowNode& self) {
  lower_branch(steps, self);
}

template <>
void lower_node<NodeKind::RandomBranch>(Steps& steps, const FlowNode& self) {
  ir::Builder& builder = steps.builder;
  std::vector<ir::Operand> sums;
  ir::Operand total = ir::f64(0);
  for (const Item& item : self.node.items) {
    total = builder.compute(ir::Op::AddF64, total, weight_of(steps, self, item));
    sums.push_back(total);
  }
  // A float's draw is far enough below 1 that the product stays below the total.
  builder.require_random();
  const ir::Operand draw = builder.compute(ir::Op::F32ToF64, builder.compute(ir::Op::RandomF32));
  const ir::Operand point = builder.compute(ir::Op::MulF64, draw, total);
  for (std::size_t index = 0; index < sums.size(); ++index) {
    builder.jump_if(builder.compute(ir::Op::LessF64, point, sums[index]),
                    case_firing(steps, self, self.node.items[index]));
  }
  builder.jump(self.after);
}

template <>
void lower_node<NodeKind::Salient>(Steps& steps, const FlowNode& self) {
  Lowering& lowering = steps.lowering;
  ir::Builder& builder = steps.builder;
  // Being taken once more outweighs any difference between two ints.
  constexpr double cost_of_taking = -4294967296.0;
  const ir::Operand least_seen = input(steps, self, "LeastSeen").scalar();
  const ir::Operand at_random = input(steps, self, "AtRandom").scalar();
  const ir::Operand score_weight =
      builder.compute(ir::Op::I32ToF64, input(steps, self, "BestScore").scalar());
  const ir::Operand taking_weight =
      builder.compute(ir::Op::Select64, ir::f64(cost_of_taking), ir::f64(0), least_seen);

  std::vector<ir::Operand> counts;
  std::vector<ir::Operand> ranks;
  ir::Operand best = ir::f64(unoffered);
  for (const Item& item : self.node.items) {
    counts.push_back(
        lowering.storage.item_field(self.id, item, "taken", ir::Role::Memory, int_type).scalar());
    ranks.push_back(rank_of(steps, self, item, counts.back(), score_weight, taking_weight));
    best = builder.compute(ir::Op::MaxF64, best, ranks.back());
  }
  builder.jump_unless(builder.compute(ir::Op::LessF64, ir::f64(unoffered), best),
                      steps.firing(self, find_trigger(self.node, "Default")));

  // Each case gets the number of ties up to and including itself, and the draw is among those.
  std::vector<ir::Operand> ties_so_far;
  ir::Operand ties = ir::i32(0);
  for (const ir::Operand rank : ranks) {
    ties = builder.compute(ir::Op::AddI32, ties, builder.compute(ir::Op::EqualF64, rank, best));
    ties_so_far.push_back(ties);
  }
  const ir::Operand drawn = builder.temporary(int_type).scalar();
  lowering.set(drawn, 0);
  if (at_random != ir::i32(0)) {
    builder.require_random();
    builder.when(at_random, [&] { builder.emit(ir::Op::RandomI32, drawn, ir::i32(0), ties); });
  }
  for (std::size_t index = 0; index < ranks.size(); ++index) {
    const Item& item = self.node.items[index];
    const ir::BlockId taken = lowering.block([&] {
      builder.emit(ir::Op::AddI32, counts[index], counts[index], least_seen);
      fire_item(steps, self, item, item.triggers.front().steps);
    });
    builder.jump_if(builder.compute(ir::Op::LessI32, drawn, ties_so_far[index]), taken);
  }
  builder.jump(self.after);
}

template <>
void lower_node<NodeKind::Stepper>(Steps& steps, const FlowNode& self) {
  if (self.node.mode == "shuffle") {
    lower_shuffle(steps, self);
    return;
  }
  Lowering& lowering = steps.lowering;
  ir::Builder& builder = steps.builder;
  const ir::Operand place =
      lowering.storage.node_field(self.id, "next", turn_role(self.node), int_type).scalar();
  steps.on_pin(self, "Reset", [&] {
    lowering.set(place, 0);
    steps.stop(self);
  });
  const std::vector<std::size_t> round = stepper_round(self.node);
  std::vector<ir::BlockId> turns(round.size());
  std::ranges::generate(turns, [&] { return builder.new_block(); });

  // A case that is not on offer passes its turn on, at most once round.
  ir::Operand tries;
  if (std::ranges::any_of(self.node.items, is_gated)) {
    tries = lowering.new_scratch_int();
    lowering.set(tries, static_cast<std::int32_t>(round.size()));
  }
  std::vector<ir::BlockId> targets = turns;
  targets.push_back(turns.empty() ? self.after : turns.front());
  builder.exit(ir::ExitKind::Switch, place, ir::Targets(targets));

  for (std::size_t turn = 0; turn < round.size(); ++turn) {
    const Item& item = self.node.items[round[turn]];
    const std::size_t after_last = self.node.mode == "hold" ? turn : 0;
    const std::size_t next = turn + 1 < round.size() ? turn + 1 : after_last;
    builder.continue_in(turns[turn]);
    if (is_gated(item)) {
      const ir::BlockId passes = lowering.block([&] {
        builder.emit(ir::Op::AddI32, tries, tries, ir::i32(-1));
        builder.branch(tries, turns[next], self.after);
      });
      lowering.expressions.begin_reader();
      builder.jump_unless(steps.is_offered(self.id, item), passes);
    }
    lowering.set(place, static_cast<std::int32_t>(next));
    set_output(steps, self, "Index", ir::raw(round[turn]));
    fire_item(steps, self, item, item.triggers.front().steps);
  }
}

}  // namespace gsg::compiler::flow
