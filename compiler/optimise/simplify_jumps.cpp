#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "compiler/ir/control_flow.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

void redirect_entries(ir::Program& program, const std::vector<ir::BlockId>& destinations) {
  for (ir::BlockId* entry : ir::entries_of(program)) {
    *entry = destinations[*entry];
  }
}

/// Makes the block's calls and its exit lead to the destinations of their targets.
void redirect(ir::Block& block, const std::vector<ir::BlockId>& destinations) {
  for (ir::Instruction& instruction : block.instructions) {
    if (instruction.op == ir::Op::Call) {
      instruction.operands[0] = ir::raw(destinations[instruction.operands[0].bits()]);
    }
  }
  for (ir::BlockId& target : block.exit.targets) {
    target = destinations[target];
  }
}

/// `destinations` is settled for every block that the exit goes forward to.
void shorten_exit(const ir::Program& program, const std::vector<ir::BlockId>& destinations,
                  ir::Exit& exit) {
  for (ir::BlockId& target : exit.targets) {
    target = destinations[target];
  }
  const ir::BlockId first = exit.targets[0];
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

/// An order in which every forward edge goes to a later block. The blocks are mostly in one
/// already, from the last time that jumps were simplified.
std::vector<ir::BlockId> forward_order(ir::Program& program) {
  std::vector<ir::BlockId> order(program.blocks.size());
  std::iota(order.begin(), order.end(), 0);
  const auto goes_back = [&](ir::BlockId id) {
    const ir::Exit& exit = program.blocks[id].exit;
    return ir::goes_forward(exit) && std::ranges::min(exit.targets) <= id;
  };
  return std::ranges::any_of(order, goes_back) ? ir::trace_control_flow(program).order : order;
}

void skip_empty_blocks(ir::Program& program) {
  const std::vector<ir::BlockId> order = forward_order(program);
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
  redirect_entries(program, destinations);
  for (ir::Block& block : program.blocks) {
    redirect(block, destinations);
  }
}

/// Gives the blocks that are left, in an order in which every forward edge goes to a later one.
std::vector<ir::BlockId> merge_blocks(ir::Program& program) {
  ir::ControlFlow flow = ir::trace_control_flow(program);
  for (const ir::BlockId id : flow.order) {
    ir::Block& block = program.blocks[id];
    while (block.exit.kind == ir::ExitKind::Jump && flow.arrivals[block.exit.targets[0]] == 1) {
      flow.arrivals[block.exit.targets[0]] = 0;
      ir::Block next = std::exchange(program.blocks[block.exit.targets[0]], {});
      block.instructions.insert(block.instructions.end(), next.instructions.begin(),
                                next.instructions.end());
      block.exit = std::move(next.exit);
    }
  }
  std::erase_if(flow.order, [&](ir::BlockId id) { return flow.arrivals[id] == 0; });
  return std::move(flow.order);
}

void keep_only(ir::Program& program, const std::vector<ir::BlockId>& kept) {
  std::vector<ir::BlockId> new_ids(program.blocks.size(), none);
  for (ir::BlockId id = 0; id < kept.size(); ++id) {
    new_ids[kept[id]] = id;
  }
  redirect_entries(program, new_ids);
  std::vector<ir::Block> blocks;
  blocks.reserve(kept.size());
  for (const ir::BlockId id : kept) {
    redirect(blocks.emplace_back(std::move(program.blocks[id])), new_ids);
  }
  program.blocks = std::move(blocks);
}

}  // namespace

void simplify_jumps(ir::Program& program) {
  skip_empty_blocks(program);
  keep_only(program, merge_blocks(program));
}

}  // namespace gsg::compiler::optimising
