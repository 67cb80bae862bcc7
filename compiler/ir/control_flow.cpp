#include "compiler/ir/control_flow.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <ranges>

#include "compiler/base/digraph.hpp"

namespace gsg::compiler::ir {
namespace {

/// A program's edges. Searching these touches less memory than going from block to block.
struct BlockEdges {
  PackedDigraph all;
  PackedDigraph forward;
};

BlockEdges edges_of(const Program& program) {
  BlockEdges edges;
  for (PackedDigraph* graph : {&edges.all, &edges.forward}) {
    graph->ends.reserve(program.blocks.size());
    graph->targets.reserve(2 * program.blocks.size());
  }
  for (const Block& block : program.blocks) {
    for_each_successor(block, [&](BlockId next) { edges.all.targets.push_back(next); });
    if (goes_forward(block.exit)) {
      std::ranges::copy(block.exit.targets, std::back_inserter(edges.forward.targets));
    }
    edges.all.end_vertex();
    edges.forward.end_vertex();
  }
  return edges;
}

/// Gives the reachable blocks, entries first.
std::vector<BlockId> count_arrivals(Program& program, const PackedDigraph& edges,
                                    std::vector<std::uint32_t>& arrivals) {
  std::vector<BlockId> reached;
  reached.reserve(edges.size());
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
    std::ranges::for_each(edges[reached[visited++]], arrive);
  }
  return reached;
}

/// A topological sort that goes depth first, which keeps each routine's blocks together.
std::vector<BlockId> sort_forward(const PackedDigraph& forward,
                                  const std::vector<BlockId>& reached) {
  std::vector<std::uint32_t> unplaced_sources(forward.size());
  for (const BlockId block : reached) {
    for (const BlockId target : forward[block]) {
      ++unplaced_sources[target];
    }
  }
  std::vector<BlockId> ready;
  for (const BlockId block : std::views::reverse(reached)) {
    if (unplaced_sources[block] == 0) {
      ready.push_back(block);
    }
  }
  std::vector<BlockId> order;
  order.reserve(reached.size());
  while (!ready.empty()) {
    order.push_back(ready.back());
    ready.pop_back();
    for (const BlockId target : std::views::reverse(forward[order.back()])) {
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
  const BlockEdges edges = edges_of(program);
  flow.order = sort_forward(edges.forward, count_arrivals(program, edges.all, flow.arrivals));
  return flow;
}

}  // namespace gsg::compiler::ir
