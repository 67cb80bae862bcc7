#include <optional>
#include <ranges>

#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

/// The CountUp for a block that ends with `if count < last`, and a block that adds 1 and loops.
std::optional<ir::Instruction> count_up_for(const ir::Instruction& test, const ir::Block& step) {
  const bool is_constant = test.op == ir::Op::IfLessI32K;
  if ((!is_constant && test.op != ir::Op::IfLessI32) || step.exit.kind != ir::ExitKind::Loop ||
      step.instructions.size() != 1) {
    return std::nullopt;
  }
  const ir::Operand& count = test.operands[is_constant ? 3 : 1];
  const ir::Operand& last = test.operands[is_constant ? 1 : 2];
  const ir::Instruction& add = step.instructions.front();
  if (add.op != ir::Op::AddI32K || add.operands[1] != ir::i32(1) || add.operands[3] != count) {
    return std::nullopt;
  }
  return ir::Instruction{is_constant ? ir::Op::CountUpK : ir::Op::CountUp,
                         step.exit.site,
                         {ir::raw(step.exit.targets[0]), last, count, add.operands[0]}};
}

bool only_counts_up(const ir::Block& block) {
  return block.instructions.size() == 1 && block.exit.kind == ir::ExitKind::Jump &&
         (block.instructions[0].op == ir::Op::CountUp ||
          block.instructions[0].op == ir::Op::CountUpK);
}

}  // namespace

void fuse_loop_steps(ir::Program& program) {
  for (ir::Block& block : std::views::reverse(program.blocks)) {
    ir::Exit& exit = block.exit;
    if (exit.kind == ir::ExitKind::Branch && !exit.value.exists()) {
      if (const auto step =
              count_up_for(block.instructions.back(), program.blocks[exit.targets[0]])) {
        block.instructions.back() = *step;
        exit = {ir::ExitKind::Jump, exit.site, {}, {exit.targets[1]}};
      }
    } else if (exit.kind == ir::ExitKind::Jump && only_counts_up(program.blocks[exit.targets[0]])) {
      const ir::Block& tail = program.blocks[exit.targets[0]];
      block.instructions.push_back(tail.instructions.front());
      exit = tail.exit;
    }
  }
}

}  // namespace gsg::compiler::optimising
