#include "compiler/lower/bounds.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {

void replace_tail_calls(ir::Program& program) {
  // Where calls may recurse, the jumps could form a cycle, and running out of stack is a fault that
  // must stay where it is.
  if (program.layout.call_depth >= max_trigger_depth) {
    return;
  }
  bool replaced = false;
  for (ir::Block& block : program.blocks) {
    if (block.exit.kind == ir::ExitKind::Return && !block.instructions.empty() &&
        block.instructions.back().op == ir::Op::Call) {
      ir::Instruction& call = block.instructions.back();
      const auto callee = static_cast<ir::BlockId>(call.operands[0].bits());
      block.exit = {ir::ExitKind::Jump, call.site, {}, {callee}};
      call = {ir::Op::Pass, call.site};
      replaced = true;
    }
  }
  if (replaced) {
    program.layout.call_depth = measure_call_depth(program);
  }
}

}  // namespace gsg::compiler::optimising
