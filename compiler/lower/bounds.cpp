#include "compiler/lower/bounds.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "compiler/base/digraph.hpp"
#include "compiler/ir/control_flow.hpp"

namespace gsg::compiler {
namespace {

void add_callees(const ir::Block& block, std::vector<ir::BlockId>& callees) {
  for (const ir::Instruction& instruction : block.instructions) {
    if (instruction.op == ir::Op::Call) {
      callees.push_back(static_cast<ir::BlockId>(instruction.operands[0].bits()));
    }
  }
}

/// Searches depth first, and only from blocks at which something begins. An edge back to a block on
/// the path then never lands inside an expression, where temporaries would be live.
class CycleBreaker {
 public:
  explicit CycleBreaker(ir::Program& program)
      : blocks_(&program.blocks), progress_(program.blocks.size(), Progress::Unseen) {
    for (const ir::BlockId* entry : ir::entries_of(program)) {
      roots_.push_back(*entry);
    }
  }

  void run() {
    while (!roots_.empty()) {
      const ir::BlockId root = roots_.back();
      roots_.pop_back();
      if (progress_[root] == Progress::Unseen) {
        open(root);
      }
      while (!path_.empty()) {
        advance();
      }
    }
    // Nothing reaches the rest, so their cycles are simply cut.
    for (ir::BlockId block = 0; block < progress_.size(); ++block) {
      if (progress_[block] == Progress::Unseen) {
        (*blocks_)[block] = {};
      }
    }
  }

 private:
  enum class Progress : std::uint8_t { Unseen, OnPath, Done };

  struct Visit {
    ir::BlockId block = none;
    std::size_t next_target = 0;
  };

  void open(ir::BlockId id) {
    const ir::Block& block = (*blocks_)[id];
    add_callees(block, roots_);
    if (!ir::goes_forward(block.exit)) {
      roots_.insert(roots_.end(), block.exit.targets.begin(), block.exit.targets.end());
      progress_[id] = Progress::Done;
      return;
    }
    progress_[id] = Progress::OnPath;
    path_.push_back({id});
  }

  void advance() {
    const auto [block, index] = path_.back();
    const ir::Exit& exit = (*blocks_)[block].exit;
    if (index == exit.targets.size()) {
      progress_[block] = Progress::Done;
      path_.pop_back();
      return;
    }
    ++path_.back().next_target;
    const ir::BlockId target = exit.targets[index];
    if (progress_[target] == Progress::Unseen) {
      open(target);
    } else if (progress_[target] == Progress::OnPath) {
      blocks_->push_back({.exit = {ir::ExitKind::Loop, exit.site, {}, {target}}});
      (*blocks_)[block].exit.targets[index] = static_cast<ir::BlockId>(blocks_->size() - 1);
    }
  }

  std::vector<ir::Block>* blocks_;
  std::vector<Progress> progress_;
  std::vector<ir::BlockId> roots_;
  std::vector<Visit> path_;
};

struct CallGraph {
  PackedDigraph calls;
  /// The calls and the exits. Abandon empties the stack, so its edge is left out.
  PackedDigraph edges;
};

CallGraph call_graph_of(const ir::Program& program) {
  CallGraph graph;
  std::vector<ir::BlockId>& targets = graph.edges.targets;
  for (const ir::Block& block : program.blocks) {
    add_callees(block, graph.calls.targets);
    graph.calls.end_vertex();
    const auto callees = graph.calls[static_cast<ir::BlockId>(graph.calls.size() - 1)];
    targets.insert(targets.end(), callees.begin(), callees.end());
    if (block.exit.kind != ir::ExitKind::Abandon) {
      targets.insert(targets.end(), block.exit.targets.begin(), block.exit.targets.end());
    }
    graph.edges.end_vertex();
  }
  return graph;
}

/// A counting sort of the blocks by their components.
std::vector<ir::BlockId> callees_first(const std::vector<std::uint32_t>& components) {
  std::vector<std::uint32_t> ends(components.size());
  for (const std::uint32_t component : components) {
    ++ends[component];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<ir::BlockId> blocks(components.size());
  for (ir::BlockId block = 0; block < components.size(); ++block) {
    blocks[--ends[components[block]]] = block;
  }
  return blocks;
}

}  // namespace

void break_cycles(ir::Program& program) {
  CycleBreaker(program).run();
}

std::uint32_t measure_call_depth(ir::Program& program) {
  const auto [calls, edges] = call_graph_of(program);
  if (calls.targets.empty()) {
    return 0;
  }
  const std::vector<std::uint32_t> components = strong_components(edges);

  std::vector<std::uint32_t> depths(edges.size(), 0);
  bool recurses = false;
  for (const ir::BlockId block : callees_first(components)) {
    std::uint32_t& depth = depths[components[block]];
    for (const ir::BlockId next : edges[block]) {
      depth = std::max(depth, depths[components[next]]);
    }
    for (const ir::BlockId callee : calls[block]) {
      if (components[callee] == components[block]) {
        recurses = true;
      } else {
        depth = std::max(depth, depths[components[callee]] + 1);
      }
    }
  }
  const std::uint32_t deepest = depths.empty() ? 0 : std::ranges::max(depths);
  return deepest + (recurses ? max_trigger_depth : 0);
}

}  // namespace gsg::compiler
