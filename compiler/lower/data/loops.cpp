// The part of the Evaluator that lowers Each and Call. No temporary lives across a loop, so an Each
// is always a routine, which works in scratch memory.

#include <limits>

#include "compiler/ir/access.hpp"
#include "compiler/ir/part.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/lower/data/emptiness.hpp"
#include "compiler/lower/data/evaluator.hpp"

namespace gsg::compiler::data {

/// The memory and blocks of one Each.
struct Evaluator::Loop {
  EachKind kind = EachKind::Sum;
  ir::Value result;
  ir::Value list;
  ir::Operand index;
  ir::Operand last;
  ir::Operand best_score;
  /// The present item, if the list is of strings.
  ir::Value string;
  ir::BlockId pass = none;
  ir::BlockId next = none;
  ir::BlockId done = none;
};

namespace {

ir::Value scratch(ir::Builder& builder, const Type& type) {
  return allocate_value(builder, ir::Lifetime::Scratch, type, false);
}

/// What the loop gives for a list with no items.
ir::Value starting_value(ir::Builder& builder, EachKind kind, const Type& type) {
  if (kind == EachKind::Find || kind == EachKind::Best || kind == EachKind::All) {
    return {type, {ir::i32(kind == EachKind::All ? 1 : -1)}};
  }
  Constant zero = default_value(type);
  std::ranges::fill(zero.numbers, 0);
  return builder.constant(with_capacities(type, {}), zero);
}

void append(ir::Builder& builder, const ir::Value& list, const ir::Value& item) {
  const ir::Operand target = builder.place(list);
  builder.emit(ir::Op::InsertItem, target, builder.place(item), list.scalar());
}

}  // namespace

void Evaluator::begin_loop(ExpressionId id) {
  const Expression& own = expression(id);
  ir::Builder& builder = *builder_;
  blame(id);
  const ir::Value given = known(own.operands[0]);
  Loop loop{.kind = library::functions()[own.index].each,
            .result = routines_.at(id).result,
            .list = {given.type, given.parts},
            .index = scratch(builder, int_type).scalar(),
            .last = scratch(builder, int_type).scalar(),
            .pass = builder.new_block(),
            .next = builder.new_block(),
            .done = builder.new_block()};
  if (loop.kind == EachKind::Best) {
    loop.best_score = scratch(builder, double_type).scalar();
    builder.emit(ir::Op::Move64, loop.best_score,
                 ir::f64(std::numeric_limits<double>::quiet_NaN()));
  }
  if (ir::is_temporary(builder.program(), given.scalar().address())) {
    loop.list = scratch(builder, given.type);
    builder.store(loop.list, given);
  }
  ir::Value start = starting_value(builder, loop.kind, own.type);
  start.present = given.present;
  store_value(builder, loop.result, start);
  const ir::Operand count = ir::Part(builder, loop.list).count();
  if (given.present.exists()) {
    builder.jump_unless(given.present, loop.done);
  }
  builder.jump_unless(count, loop.done);
  builder.emit(ir::Op::AddI32, loop.last, count, ir::i32(-1));
  builder.emit(ir::Op::Move32, loop.index, ir::i32(0));
  if (is_string_list(loop.list.type)) {
    loop.string = loop_strings_[own.operands[2]] = scratch(builder, item_type(loop.list.type));
    ir::begin_pass_over_strings(builder, loop.pass, loop.list, loop.string);
  } else {
    builder.fall_into(loop.pass);
  }
  forget_values();
  bind(own.operands[1], loop.list);
  bind(own.operands[2], {int_type, {loop.index}});
  if (facts_[own.operands[3]].needs_epoch) {
    begin_epoch(expression(own.operands[2]).frame);
  }
  schedule({reading(own.operands[3]), [=, this] { end_loop(id, loop); }});
}

void Evaluator::take_item(const Loop& loop, const ir::Value& body) {
  ir::Builder& builder = *builder_;
  const ir::Operand result = loop.result.scalar();
  const auto apply = [&](std::string_view function, const Type& type, const ir::Value& left,
                         const ir::Value& right) {
    return library::lower(library::find_function(function), builder, type, {left, right});
  };
  switch (loop.kind) {
    case EachKind::Sum:
      builder.store(loop.result, apply("add", loop.result.type, loop.result, body));
      break;
    case EachKind::Least:
    case EachKind::Most: {
      const ir::Value so_far =
          select_value(builder, builder.compute(ir::Op::EqualI32, loop.index, ir::i32(0)),
                       {body.type, body.parts}, {body.type, loop.result.parts});
      builder.store(loop.result,
                    apply(loop.kind == EachKind::Least ? "min" : "max", body.type, so_far, body));
      break;
    }
    case EachKind::Count:
      builder.emit(ir::Op::AddI32, result, result, body.scalar());
      break;
    case EachKind::Any:
    case EachKind::All:
      builder.emit(ir::Op::Move32, result, body.scalar());
      loop.kind == EachKind::Any ? builder.jump_if(result, loop.done)
                                 : builder.jump_unless(result, loop.done);
      break;
    case EachKind::Find:
      builder.jump_unless(body.scalar(), loop.next);
      builder.emit(ir::Op::Move32, result, loop.index);
      builder.jump(loop.done);
      builder.continue_in(builder.new_block());
      break;
    case EachKind::Best:
      // The best score starts as NaN, which fails the first test. A score that is NaN fails the
      // second.
      builder.jump_if(builder.compute(ir::Op::AtMostF64, body.scalar(), loop.best_score),
                      loop.next);
      builder.jump_unless(builder.compute(ir::Op::EqualF64, body.scalar(), body.scalar()),
                          loop.next);
      builder.emit(ir::Op::Move64, loop.best_score, body.scalar());
      builder.emit(ir::Op::Move32, result, loop.index);
      break;
    case EachKind::Filter:
      builder.jump_unless(body.scalar(), loop.next);
      append(builder, loop.result,
             is_string_list(loop.list.type) ? loop.string
                                            : apply("item_at", item_type(loop.list.type), loop.list,
                                                    {int_type, {loop.index}}));
      break;
    case EachKind::Collect:
      append(builder, loop.result, body);
      break;
  }
}

void Evaluator::end_loop(ExpressionId id, const Loop& loop) {
  ir::Builder& builder = *builder_;
  blame(id);
  const ir::Value body = known(expression(id).operands[3]);
  if (body.present.exists()) {
    builder.emit(ir::Op::Move32, loop.result.present, body.present);
    builder.jump_unless(body.present, loop.done);
  }
  take_item(loop, body);
  builder.fall_into(loop.next);
  builder.jump_unless(builder.compute(ir::Op::LessI32, loop.index, loop.last), loop.done);
  builder.emit(ir::Op::AddI32, loop.index, loop.index, ir::i32(1));
  builder.exit(ir::ExitKind::Loop, {}, {loop.pass});
  builder.continue_in(loop.done);
  forget_values();
  remember(id, loop.result);
}

void Evaluator::within_call(ExpressionId id, Task task) {
  const Function& function = checked_->functions[expression(id).index];
  for (std::size_t i = 0; i < function.inputs.size(); ++i) {
    arguments_[function.inputs[i]] = known(expression(id).operands[i]);
  }
  schedule({std::move(task), [this, &function] {
              for (const VariableId input : function.inputs) {
                arguments_.erase(input);
              }
            }});
}

void Evaluator::inline_call(ExpressionId id) {
  const ExpressionId body = checked_->functions[expression(id).index].result;
  schedule({[this, id, body, count = computed_.size()] {
    const ir::Value result = known(body);
    forget_since(count);
    trace_->call(expression(id).index, known_operands(id), result);
    remember(id, result);
  }});
  within_call(id, reading(body));
}

}  // namespace gsg::compiler::data
