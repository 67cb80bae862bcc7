#include <limits>
#include <optional>
#include <utility>

#include "compiler/ir/control_flow.hpp"
#include "compiler/ir/forms.hpp"
#include "compiler/optimise/cells.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

using ir::Op;

/// Ints only have jumps on `==` and `<`, with any constant on the right. Rewrites a comparison to
/// one of those, and says whether it now gives the opposite answer.
bool standardise_comparison(ir::Instruction& test) {
  ir::Operand& left = test.operands[1];
  ir::Operand& right = test.operands[2];
  bool negated = false;
  if (test.op == Op::UnequalI32) {
    test.op = Op::EqualI32;
    negated = true;
  } else if (test.op == Op::AtMostI32) {
    test.op = Op::LessI32;
    std::swap(left, right);
    negated = true;
  }
  const auto bound = static_cast<std::int32_t>(left.bits);
  if (test.op == Op::LessI32 && left.is_constant() &&
      bound < std::numeric_limits<std::int32_t>::max()) {
    left = std::exchange(right, ir::i32(bound + 1));
    negated = !negated;
  }
  return negated;
}

bool ends_with_its_test(const ir::Block& block, const ReadCounts& reads) {
  return !block.instructions.empty() && ir::is_pure(block.instructions.back().op) &&
         block.instructions.back().operands[0] == block.exit.value &&
         reads.is_temporary_read(1, block.exit.value, 4);
}

void fuse_branch(ir::Block& block, const ReadCounts& reads) {
  ir::Exit& exit = block.exit;
  while (ends_with_its_test(block, reads) && block.instructions.back().op == Op::Not) {
    exit.value = block.instructions.back().operands[1];
    std::swap(exit.targets[0], exit.targets[1]);
    block.instructions.pop_back();
  }
  if (!ends_with_its_test(block, reads)) {
    return;
  }
  ir::Instruction test = block.instructions.back();
  const bool negated = standardise_comparison(test);
  if (std::optional<ir::Instruction> branch = ir::branch_form(test)) {
    branch->op = negated ? ir::opposite_branch(branch->op) : branch->op;
    block.instructions.back() = *branch;
    exit.value = {};
  }
}

}  // namespace

void fuse_instructions(ir::Program& program) {
  const std::vector<ir::BlockId> order = ir::trace_control_flow(program).order;
  const Cells cells(program);
  const ReadCounts reads(program, cells, order);
  for (const ir::BlockId id : order) {
    ir::Block& block = program.blocks[id];
    if (block.exit.kind == ir::ExitKind::Branch) {
      fuse_branch(block, reads);
    }
    for (ir::Instruction& instruction : block.instructions) {
      ir::use_constant_form(instruction);
    }
  }
}

}  // namespace gsg::compiler::optimising
