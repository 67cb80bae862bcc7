#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "compiler/ir/control_flow.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

/// `destinations` is settled for every block that the exit goes forward to.
void shorten_exit(const ir::Program& program, const std::vector<ir::BlockId>& destinations,
                  ir::Exit& exit) {
  for (ir::BlockId& target : exit.targets) {
    target = destinations[target];
  }
  const ir::BlockId first = exit.targets.front();
  if (!std::ranges::all_of(exit.targets, [&](ir::BlockId target) { return target == first; })) {
    return;
  }
  const ir::Block& next = program.blocks[first];
  if (next.instructions.empty() && !ir::goes_forward(next.exit)) {
    exit = next.exit;
  } else {
    exit = {ir::ExitKind::Jump, exit.site, {}, {first}};
  }
}

void skip_empty_blocks(ir::Program& program) {
  const std::vector<ir::BlockId> order = ir::trace_control_flow(program).order;
  std::vector<ir::BlockId> destinations(program.blocks.size());
  std::iota(destinations.begin(), destinations.end(), 0);
  for (const ir::BlockId id : std::views::reverse(order)) {
    ir::Block& block = program.blocks[id];
    if (ir::goes_forward(block.exit)) {
      shorten_exit(program, destinations, block.exit);
    }
    if (block.instructions.empty() && block.exit.kind == ir::ExitKind::Jump) {
      destinations[id] = block.exit.targets[0];
    }
  }

  for (ir::BlockId* entry : ir::entries_of(program)) {
    *entry = destinations[*entry];
  }
  for (const ir::BlockId id : order) {
    for (ir::Instruction& instruction : program.blocks[id].instructions) {
      if (instruction.op == ir::Op::Call) {
        instruction.operands[0].bits = destinations[instruction.operands[0].bits];
      }
    }
    for (ir::BlockId& target : program.blocks[id].exit.targets) {
      target = destinations[target];
    }
  }
}

void merge_blocks(ir::Program& program) {
  const ir::ControlFlow flow = ir::trace_control_flow(program);
  for (const ir::BlockId id : flow.order) {
    ir::Block& block = program.blocks[id];
    while (block.exit.kind == ir::ExitKind::Jump && flow.arrivals[block.exit.targets[0]] == 1) {
      ir::Block next = std::exchange(program.blocks[block.exit.targets[0]], {});
      block.instructions.insert(block.instructions.end(), next.instructions.begin(),
                                next.instructions.end());
      block.exit = std::move(next.exit);
    }
  }
}

}  // namespace

void simplify_jumps(ir::Program& program) {
  skip_empty_blocks(program);
  merge_blocks(program);
}

}  // namespace gsg::compiler::optimising
