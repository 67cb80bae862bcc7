#include "compiler/lower/machine/moments.hpp"

#include <algorithm>

#include "compiler/lower/flow/nodes.hpp"
#include "schema/format/layout.hpp"

namespace gsg::compiler::machine {

bool has_own_moment(const Transition& transition) {
  return transition.after != none && transition.event == none && transition.target != none;
}

bool can_run_behind_clock(const CheckedProgram& checked) {
  const auto sets_deadline = [&](const Node& node) {
    return find_deadline(node) != none ||
           (node.kind == NodeKind::SendEvent && flow::is_delayed(checked, node));
  };
  const auto is_timed = [](const State& state) {
    return std::ranges::any_of(state.transitions, has_own_moment) ||
           std::ranges::any_of(state.any, has_own_moment);
  };
  return std::ranges::any_of(checked.nodes, sets_deadline) ||
         std::ranges::any_of(checked.states, is_timed);
}

void DueMoments::find(ir::Operand moment, ir::Operand elapsed, ir::Operand duration) {
  // A call costs a little on each firing, and a copy takes a dozen instructions.
  constexpr std::size_t most_copies = 256;
  if (copies_ < most_copies) {
    ++copies_;
    write_out(moment, elapsed, duration);
    return;
  }
  ir::Builder& builder = lowering_->builder;
  if (routine_ == none) {
    moment_ = lowering_->new_scratch_double();
    elapsed_ = lowering_->new_scratch_double();
    duration_ = lowering_->new_scratch_double();
    routine_ = lowering_->block([&] { write_out(moment_, elapsed_, duration_); });
  }
  builder.emit(ir::Op::Move64, elapsed_, elapsed);
  builder.emit(ir::Op::Move64, duration_, duration);
  builder.call(routine_);
  builder.emit(ir::Op::Move64, moment, moment_);
}

void DueMoments::write_out(ir::Operand moment, ir::Operand elapsed, ir::Operand duration) {
  Lowering& lowering = *lowering_;
  ir::Builder& builder = lowering.builder;
  const ir::Operand clock = lowering.storage.clock();
  const ir::Operand seconds = builder.compute(ir::Op::MaxF64, ir::f64(0), duration);
  const ir::Operand late = builder.compute(ir::Op::SubF64, elapsed, seconds);
  const ir::Operand tolerance = builder.compute(
      ir::Op::AddF64, builder.compute(ir::Op::MulF64, seconds, ir::f64(schema::tolerance_ratio)),
      ir::f64(schema::tolerance_floor));
  const ir::BlockId found = builder.new_block();

  // Lateness within the tolerance is only rounding, which must not add up either.
  const ir::BlockId on_time = lowering.block([&] {
    builder.emit(ir::Op::Move64, moment, clock);
    builder.jump(found);
  });
  builder.jump_unless(builder.compute(ir::Op::LessF64, tolerance, late), on_time);

  ir::Operand tick = lowering.storage.delta();
  if (!lowering.checked.system.wide) {
    tick = builder.compute(ir::Op::F32ToF64, tick);
  }
  const ir::Operand is_in_tick =
      builder.compute(ir::Op::LessF64, late, lowering.earliest_end(tick));
  builder.emit(ir::Op::Select64, moment, builder.compute(ir::Op::SubF64, clock, late),
               lowering.storage.now(), is_in_tick);
  builder.fall_into(found);
}

void set_now(Lowering& lowering, ir::Operand moment) {
  lowering.builder.emit(ir::Op::Move64, lowering.storage.now(), moment);
}

}  // namespace gsg::compiler::machine
