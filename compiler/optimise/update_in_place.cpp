#include <cstddef>
#include <span>
#include <vector>

#include "compiler/ir/access.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

std::vector<std::uint32_t> count_area_accesses(const ir::Program& program) {
  std::vector<std::uint32_t> counts(program.areas.size());
  for (const ir::Block& block : program.blocks) {
    ir::for_each_access(program, block,
                        [&](const ir::Access& access) { ++counts[access.address.area]; });
  }
  return counts;
}

bool blames_one_node(const ir::Program& program, ir::SiteId a, ir::SiteId b) {
  return a == b || (a != none && b != none && program.sites[a].node == program.sites[b].node);
}

/// Whether these begin by copying a string or list, changing the copy once and copying it back. Any
/// such change faults before it writes, so the original is left as it would have been.
bool begins_round_trip(const ir::Program& program, std::span<const ir::Instruction> next,
                       const std::vector<std::uint32_t>& accesses) {
  if (next.size() < 3 || next[0].op != ir::Op::Copy || next[2].op != ir::Op::Copy ||
      schema::operands_of(next[1].op)[0] != schema::OperandKind::UpdatePlace) {
    return false;
  }
  const ir::Operand& copy = next[0].operands[0];
  return ir::is_temporary(program, copy.address()) && accesses[copy.address().area] == 3 &&
         next[1].operands[0] == copy && next[2].operands[1] == copy &&
         next[2].operands[0] == next[0].operands[1] &&
         blames_one_node(program, next[1].site, next[2].site);
}

}  // namespace

void update_in_place(ir::Program& program) {
  const std::vector<std::uint32_t> accesses = count_area_accesses(program);
  for (ir::Block& block : program.blocks) {
    std::vector<ir::Instruction>& instructions = block.instructions;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < instructions.size(); ++i) {
      ir::Instruction instruction = instructions[i];
      if (begins_round_trip(program, std::span(instructions).subspan(i), accesses)) {
        instruction = instructions[i + 1];
        instruction.operands[0] = instructions[i + 2].operands[0];
        i += 2;
      }
      instructions[kept++] = instruction;
    }
    instructions.resize(kept);
  }
}

}  // namespace gsg::compiler::optimising
