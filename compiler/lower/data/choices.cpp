// The part of the Evaluator that lowers And, Or, Select, Gate, First and Previous.

#include <algorithm>
#include <utility>

#include "compiler/language/functions/library.hpp"
#include "compiler/lower/data/emptiness.hpp"
#include "compiler/lower/data/evaluator.hpp"

namespace gsg::compiler::data {
namespace {

/// An operand up to this cost is computed whether it is needed or not, which beats a branch.
constexpr std::uint32_t max_eager_cost = 3;

bool is_negation(const Expression& expression) {
  return expression.kind == ExpressionKind::Function &&
         library::functions()[expression.index].node_type == "Not";
}

}  // namespace

bool Evaluator::is_cheap(ExpressionId id) const {
  const ExpressionFacts& own = facts_[id];
  // A trace would show a call that the author's condition rules out.
  const bool would_show = own.has_call && trace_->is_on();
  return is_known(id) ||
         (own.is_harmless && !would_show && !own.needs_epoch && own.cost <= max_eager_cost);
}

/// What the expression is if its first operand is true, and if that is false.
std::vector<Evaluator::Arm> Evaluator::arms_of(ExpressionId id) {
  const Expression& choice = expression(id);
  const Arm second{.operand = choice.operands[1]};
  switch (choice.kind) {
    case ExpressionKind::And:
      return {second, {.value = {bool_type, {ir::i32(0)}}}};
    case ExpressionKind::Or:
      return {{.value = {bool_type, {ir::i32(1)}}}, second};
    case ExpressionKind::Gate:
      return {second, {.value = empty_value(*builder_, choice.type)}};
    default:
      return {second, {.operand = choice.operands[2]}};
  }
}

const ir::Value& Evaluator::known(const Arm& arm) const {
  return arm.operand == none ? arm.value : known(arm.operand);
}

void Evaluator::choose(ExpressionId id) {
  const Expression& choice = expression(id);
  const auto rest = std::span(choice.operands).subspan(1);
  const bool needs_no_branch = choice.kind == ExpressionKind::Gate || !is_in_memory(choice.type);
  if (needs_no_branch && std::ranges::all_of(rest, [this](auto arm) { return is_cheap(arm); })) {
    schedule_after(rest, [this, id] { remember(id, choose_without_branching(id, arms_of(id))); });
  } else {
    choose_by_branching(id, arms_of(id));
  }
}

ir::Value Evaluator::choose_without_branching(ExpressionId id, const std::vector<Arm>& arms) {
  blame(id);
  const ExpressionKind kind = expression(id).kind;
  const ir::Value& condition = known(expression(id).operands[0]);
  ir::Value result = known(expression(id).operands[1]);
  if (kind == ExpressionKind::Gate) {
    result.present = both_present(*builder_, condition.scalar(), result.present);
  } else if (kind == ExpressionKind::Select || result.present.exists()) {
    result = select_value(*builder_, condition.scalar(), known(arms[0]), known(arms[1]));
  } else {
    const ir::Op op = kind == ExpressionKind::And ? ir::Op::AndI32 : ir::Op::OrI32;
    result.parts = {builder_->compute(op, condition.scalar(), result.scalar())};
  }
  result.present = both_present(*builder_, condition.present, result.present);
  return result;
}

void Evaluator::choose_by_branching(ExpressionId id, std::vector<Arm> arms) {
  blame(id);
  const Type& type = expression(id).type;
  const ir::Value& condition = known(expression(id).operands[0]);
  const ir::Value result =
      allocate_value(*builder_, ir::Lifetime::Temporary, type, facts_[id].may_be_empty);
  for (Arm& arm : arms) {
    arm.block = builder_->new_block();
  }
  if (condition.present.exists()) {
    arms.push_back({.value = empty_value(*builder_, type), .block = builder_->new_block()});
    builder_->jump_unless(condition.present, arms.back().block);
  }
  builder_->branch(condition.scalar(), arms[0].block, arms[1].block);

  const ir::BlockId after = builder_->new_block();
  const std::size_t computed_before = computed_.size();
  std::vector<Task> tasks;
  for (const Arm& arm : arms) {
    tasks.emplace_back([this, block = arm.block] { builder_->continue_in(block); });
    if (arm.operand != none) {
      tasks.push_back(reading(arm.operand));
    }
    tasks.emplace_back([=, this] {
      store_value(*builder_, result, known(arm));
      builder_->jump(after);
      forget_since(computed_before);
    });
  }
  tasks.emplace_back([=, this] {
    builder_->continue_in(after);
    remember(id, result);
  });
  schedule(std::move(tasks));
}

/// Makes the expression `head` unless that is empty, and else the first of `rest` that is not.
void Evaluator::take_first(ExpressionId id, const ir::Value& head,
                           std::span<const ExpressionId> rest) {
  if (!head.present.exists() || rest.empty()) {
    remember(id, head);
    return;
  }
  if (is_in_memory(head.type) ||
      !std::ranges::all_of(rest, [this](ExpressionId next) { return is_cheap(next); })) {
    take_first_by_branching(id, head, rest);
    return;
  }
  schedule_after(rest, [=, this] {
    blame(id);
    ir::Value result = known(rest.back());
    for (std::size_t i = rest.size(); i-- > 0;) {
      const ir::Value& earlier = i == 0 ? head : known(rest[i - 1]);
      result = select_value(*builder_, presence_of(earlier), {earlier.type, earlier.parts}, result);
    }
    remember(id, result);
  });
}

void Evaluator::take_first_by_branching(ExpressionId id, const ir::Value& head,
                                        std::span<const ExpressionId> rest) {
  blame(id);
  const ir::Value result = allocate_value(*builder_, ir::Lifetime::Temporary, expression(id).type,
                                          facts_[id].may_be_empty);
  const ir::BlockId after = builder_->new_block();
  const auto offer = [=, this](const ir::Value& candidate) {
    store_value(*builder_, result, candidate);
    builder_->jump_if(presence_of(candidate), after);
  };
  offer(head);
  std::vector<Task> tasks;
  for (const ExpressionId operand : rest) {
    tasks.push_back(reading(operand));
    tasks.emplace_back([=, this] { offer(known(operand)); });
  }
  tasks.emplace_back([=, this, computed_before = computed_.size()] {
    forget_since(computed_before);
    builder_->fall_into(after);
    remember(id, result);
  });
  schedule(std::move(tasks));
}

void Evaluator::test(ExpressionId id, ir::BlockId if_true, ir::BlockId if_false) {
  const Expression& condition = expression(id);
  const bool is_and = condition.kind == ExpressionKind::And;
  const bool is_junction = is_and || condition.kind == ExpressionKind::Or;
  const bool needs_value = is_known(id) || facts_[id].is_routine || facts_[id].is_reread;
  if (needs_value || !(is_junction || is_negation(condition))) {
    schedule({reading(id), [=, this] { builder_->branch(known(id).scalar(), if_true, if_false); }});
    return;
  }
  const ExpressionId left = condition.operands.front();
  if (!is_junction) {
    schedule({[=, this] { test(left, if_false, if_true); }});
    return;
  }
  const ExpressionId right = condition.operands.back();
  const ir::BlockId undecided = builder_->new_block();
  schedule({[=, this] { test(left, is_and ? undecided : if_true, is_and ? if_false : undecided); },
            [=, this] {
              builder_->continue_in(undecided);
              schedule({[=, this] { test(right, if_true, if_false); },
                        [this, count = computed_.size()] { forget_since(count); }});
            }});
}

}  // namespace gsg::compiler::data
