#include "compiler/lower/lowering.hpp"

#include "schema/format/layout.hpp"

namespace gsg::compiler {

Lowering::Lowering(const CheckedProgram& checked_program, ir::Program& program,
                   const TracePoints* trace_points)
    : checked(checked_program),
      builder(program),
      storage(checked, builder),
      trace(checked, builder, storage, trace_points),
      expressions(checked, builder, storage, trace),
      chores(builder),
      returns(builder.new_block()) {}

ir::Operand Lowering::new_flag() {
  return ir::slot(builder.allocate(ir::Lifetime::Lasting, int_type));
}

ir::Operand Lowering::new_scratch_int() {
  return ir::slot(builder.allocate(ir::Lifetime::Scratch, int_type));
}

ir::Operand Lowering::new_scratch_double() {
  return ir::slot(builder.allocate(ir::Lifetime::Scratch, double_type));
}

void Lowering::set(ir::Operand slot, std::int32_t value) {
  builder.emit(ir::Op::Move32, slot, ir::i32(value));
}

ir::Operand Lowering::equals(ir::Operand slot, std::int32_t value) {
  return builder.compute(ir::Op::EqualI32, slot, ir::i32(value));
}

ir::Value Lowering::read(ExpressionId expression) {
  expressions.begin_reader();
  return expressions.value(expression);
}

void Lowering::require(ExpressionId condition, ir::BlockId otherwise) {
  const ir::BlockId holds = builder.new_block();
  expressions.begin_reader();
  expressions.branch(condition, holds, otherwise);
  builder.continue_in(holds);
}

ir::Operand Lowering::earliest_end(ir::Operand duration) {
  const ir::Operand scaled =
      builder.compute(ir::Op::MulF64, duration, ir::f64(1 - schema::tolerance_ratio));
  return builder.compute(ir::Op::SubF64, scaled, ir::f64(schema::tolerance_floor));
}

ir::Operand Lowering::narrow(ir::Operand number, const Type& type) {
  return type.kind == TypeKind::Double ? number : builder.compute(ir::Op::F64ToF32, number);
}

}  // namespace gsg::compiler
