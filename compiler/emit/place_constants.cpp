#include "compiler/emit/place_constants.hpp"

#include <utility>

#include "compiler/ir/access.hpp"
#include "compiler/ir/builder.hpp"
#include "compiler/ir/forms.hpp"

namespace gsg::compiler::emitting {
namespace {

void load_if_constant(ir::Builder& builder, ir::Operand& operand, std::uint32_t width) {
  if (operand.is_constant()) {
    operand = builder.compute(width == 8 ? ir::Op::Constant64 : ir::Op::Constant32, operand);
  }
}

/// `plain` is only room to work in.
void rewrite_block(ir::Builder& builder, ir::Block& block, std::vector<ir::Instruction>& plain) {
  plain.assign(block.instructions.begin(), block.instructions.end());
  block.instructions.clear();
  ir::Exit& exit = block.exit;
  if (exit.kind == ir::ExitKind::Branch && exit.value.exists()) {
    plain.push_back({ir::Op::JumpIf, exit.site, {ir::Operand{}, std::exchange(exit.value, {})}});
  }
  block.instructions.reserve(plain.size());
  for (ir::Instruction& instruction : plain) {
    ir::use_constant_form(instruction);
    builder.set_site(instruction.site);
    const auto& kinds = schema::operands_of(instruction.op);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (ir::reads_slot(kinds[i])) {
        load_if_constant(builder, instruction.operands[i], schema::width_of(kinds[i]));
      }
    }
    block.instructions.push_back(instruction);
  }
  if (exit.kind == ir::ExitKind::Switch) {
    builder.set_site(exit.site);
    load_if_constant(builder, exit.value, 4);
  }
}

}  // namespace

void place_constants(ir::Program& program, const std::vector<ir::BlockId>& order) {
  ir::Builder builder(program);
  std::vector<ir::Instruction> plain;
  for (const ir::BlockId block : order) {
    builder.continue_in(block);
    rewrite_block(builder, program.blocks[block], plain);
  }
}

}  // namespace gsg::compiler::emitting
