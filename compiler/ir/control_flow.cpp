#include "compiler/ir/control_flow.hpp"

#include <cassert>
#include <ranges>

namespace gsg::compiler::ir {
namespace {

/// Gives the reachable blocks, entries first.
std::vector<BlockId> count_arrivals(Program& program, std::vector<std::uint32_t>& arrivals) {
  std::vector<BlockId> reached;
  const auto arrive = [&](BlockId block) {
    if (arrivals[block]++ == 0) {
      reached.push_back(block);
    }
  };
  for (const BlockId* entry : entries_of(program)) {
    arrive(*entry);
  }
  std::size_t visited = 0;
  while (visited < reached.size()) {
    for_each_successor(program.blocks[reached[visited++]], arrive);
  }
  return reached;
}

/// A topological sort that goes depth first, which keeps each routine's blocks together.
std::vector<BlockId> sort_forward(const Program& program, const std::vector<BlockId>& reached) {
  std::vector<std::uint32_t> unplaced_sources(program.blocks.size());
  for (const BlockId block : reached) {
    if (const Exit& exit = program.blocks[block].exit; goes_forward(exit)) {
      for (const BlockId target : exit.targets) {
        ++unplaced_sources[target];
      }
    }
  }
  std::vector<BlockId> ready;
  for (const BlockId block : std::views::reverse(reached)) {
    if (unplaced_sources[block] == 0) {
      ready.push_back(block);
    }
  }
  std::vector<BlockId> order;
  while (!ready.empty()) {
    order.push_back(ready.back());
    ready.pop_back();
    const Exit& exit = program.blocks[order.back()].exit;
    if (!goes_forward(exit)) {
      continue;
    }
    for (const BlockId target : std::views::reverse(exit.targets)) {
      if (--unplaced_sources[target] == 0) {
        ready.push_back(target);
      }
    }
  }
  assert(order.size() == reached.size() && "a cycle of blocks needs a Loop exit");
  return order;
}

}  // namespace

ControlFlow trace_control_flow(Program& program) {
  ControlFlow flow{.arrivals = std::vector<std::uint32_t>(program.blocks.size())};
  flow.order = sort_forward(program, count_arrivals(program, flow.arrivals));
  return flow;
}

}  // namespace gsg::compiler::ir
