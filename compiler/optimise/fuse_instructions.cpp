#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/ir/forms.hpp"
#include "compiler/optimise/block_history.hpp"
#include "compiler/optimise/fold.hpp"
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
  const auto bound = static_cast<std::int32_t>(left.bits());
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

/// Makes `outer` also do the work of the instruction that computes its left input, and gives that
/// one's index, or none.
std::uint32_t absorb_left_input(ir::Instruction& outer, const std::vector<ir::Instruction>& block,
                                const ReadCounts& reads, const BlockHistory& history) {
  const std::uint32_t width = result_width(outer);
  if (!reads.is_temporary_read(1, outer.operands[1], width)) {
    return none;
  }
  const std::uint32_t inner = history.producer_of(outer.operands[1], width);
  if (inner == none || !history.could_run_now(inner)) {
    return none;
  }
  const std::optional<ir::Instruction> chain = ir::chain_form(outer, block[inner]);
  outer = chain.value_or(outer);
  return chain ? inner : none;
}

void fuse_chains(std::vector<ir::Instruction>& block, const ReadCounts& reads,
                 BlockHistory& history) {
  history.begin(block);
  std::vector<bool> absorbed(block.size());
  for (std::uint32_t i = 0; i < block.size(); ++i) {
    if (ir::is_pure(block[i].op) && block[i].operands[2].exists()) {
      ir::Instruction outer = block[i];
      std::uint32_t inner = absorb_left_input(outer, block, reads, history);
      if (inner == none && commutes(outer.op)) {
        std::swap(outer.operands[1], outer.operands[2]);
        inner = absorb_left_input(outer, block, reads, history);
      }
      if (inner != none) {
        block[i] = outer;
        absorbed[inner] = true;
      }
    }
    history.record(i);
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    if (!absorbed[i]) {
      block[kept++] = block[i];
    }
  }
  block.resize(kept);
}

}  // namespace

void fuse_instructions(ir::Program& program) {
  const Cells cells(program);
  const ReadCounts reads(program, cells);
  BlockHistory history(program, cells);
  for (ir::Block& block : program.blocks) {
    fuse_chains(block.instructions, reads, history);
    if (block.exit.kind == ir::ExitKind::Branch) {
      fuse_branch(block, reads);
    }
    for (ir::Instruction& instruction : block.instructions) {
      ir::use_constant_form(instruction);
    }
  }
}

}  // namespace gsg::compiler::optimising
