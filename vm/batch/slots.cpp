#include "vm/batch/slots.hpp"

namespace gsg::vm::batch {

using schema::OperandKind;

KernelCall decode(const File& file, std::uint32_t at) {
  const fb::Instruction* instruction = &file.code[at];
  KernelCall step = make_step(op_of(instruction), instruction->a(), instruction->b(),
                              instruction->c(), vm::operand_d(instruction));
  const auto& kinds = schema::operands_of(step.op());
  const bool has_wide_constant = schema::is_constant(kinds[1]) && schema::width_of(kinds[1]) == 8;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i] == OperandKind::None && (i != 2 || !has_wide_constant)) {
      step.operands[i] = 0;
    }
  }
  if (draws(step.op())) {
    step.operands[3] = file.layout.random();
  }
  if (uses_schedule(step.op())) {
    step.operands[3] = file.layout.now();
  }
  return step;
}

std::uint32_t slot_width(Op op, std::size_t operand) {
  if (operand == 3 && draws(op)) {
    return schema::random_bytes;
  }
  if (operand == 3 && uses_schedule(op)) {
    return sizeof(double);
  }
  const OperandKind kind = schema::operands_of(op)[operand];
  return schema::is_constant(kind) ? 0 : schema::width_of(kind);
}

SlotWidths::SlotWidths(const File& file, Arena& arena)
    : has_narrow_slot_(arena.take<std::uint8_t>(file.layout.operand_bytes() / 8 + 1)) {
  for (std::uint32_t at = 0; at < file.code.size() && !arena.has_failed(); ++at) {
    const KernelCall step = decode(file, at);
    for_each_slot(step, [&](std::uint32_t offset, std::uint32_t width) {
      if (width == 4) {
        has_narrow_slot_[offset / 8] = 1;
      }
    });
  }
}

bool SlotWidths::can_be_columns(const KernelCall& step) const {
  bool can_be = true;
  for_each_slot(step, [&](std::uint32_t offset, std::uint32_t width) {
    can_be = can_be && can_be_column(offset, width);
  });
  return can_be;
}

}  // namespace gsg::vm::batch
