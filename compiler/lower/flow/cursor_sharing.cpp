#include "compiler/lower/flow/cursor_sharing.hpp"

#include <cassert>
#include <map>
#include <tuple>

#include "compiler/base/digraph.hpp"

namespace gsg::compiler::flow {
namespace {

/// A strand's origin is the OnStart from which all that reaches it comes, counted within its graph,
/// or one of these two.
constexpr std::uint32_t unreached = none;
constexpr std::uint32_t many_origins = none - 1;

class OriginSearch {
 public:
  OriginSearch(const CheckedProgram& checked, const StrandPlan& plan)
      : checked_(&checked),
        plan_(&plan),
        jumps_(plan.strands.size()),
        origins_(plan.strands.size(), unreached) {}

  std::vector<std::uint32_t> run() {
    seed_roots();
    for (StepListId list = 0; list < checked_->step_lists.size(); ++list) {
      if (plan_->list_strands[list] != none) {
        add_triggers(list);
      }
    }
    while (!changed_.empty()) {
      const StrandId strand = changed_.back();
      changed_.pop_back();
      for (const StrandId target : jumps_[strand]) {
        reach(target, origins_[strand]);
      }
    }
    return origins_;
  }

 private:
  void reach(StrandId strand, std::uint32_t origin) {
    std::uint32_t& known = origins_[strand];
    if (known != origin && known != many_origins) {
      known = known == unreached ? origin : many_origins;
      changed_.push_back(strand);
    }
  }

  void seed_roots() {
    for (StrandId strand = 0; strand < plan_->strands.size(); ++strand) {
      if (plan_->strands[strand].kind != StrandKind::Named) {
        reach(strand, many_origins);
      }
    }
    for (const std::vector<NodeId>& nodes : plan_->named_nodes) {
      std::uint32_t starts = 0;
      for (const NodeId id : nodes) {
        const Node& node = checked_->nodes[id];
        if (node.kind == NodeKind::OnStart) {
          reach(plan_->node_strands[id], starts++);
        } else if (node.pins.empty()) {
          reach(plan_->node_strands[id], many_origins);
        }
      }
    }
  }

  void add_triggers(StepListId list) {
    const std::vector<Step>& steps = checked_->step_lists[list].steps;
    for (const Step& step : steps) {
      if (step.kind != StepKind::Pin && step.kind != StepKind::Bare) {
        continue;
      }
      const bool is_jump =
          is_leaving(*checked_, step) || (plan_->tail_lists[list] && &step == &steps.back());
      const StrandId target = plan_->node_strands[step.node];
      if (is_jump && step.pin == 0) {
        jumps_[plan_->list_strands[list]].push_back(target);
      } else {
        reach(target, many_origins);
      }
    }
  }

  const CheckedProgram* checked_;
  const StrandPlan* plan_;
  Digraph jumps_;
  std::vector<std::uint32_t> origins_;
  std::vector<StrandId> changed_;
};

}  // namespace

void assign_cursors(const CheckedProgram& checked, const std::vector<bool>& needs_cursor,
                    StrandPlan& plan) {
  const std::vector<std::uint32_t> origins = OriginSearch(checked, plan).run();
  // Only one graph of a container runs at a time, and only one of the Use nodes on a cursor. So
  // such graphs draw on one set of cursors: one for each origin, and a row of those for one strand.
  std::map<std::tuple<CursorId, bool, std::uint32_t>, CursorId> cursors;
  std::vector<std::uint32_t> lone_strands(checked.graphs.size());
  for (StrandId id = 0; id < plan.strands.size(); ++id) {
    Strand& strand = plan.strands[id];
    if (!needs_cursor[id]) {
      continue;
    }
    if (strand.function != none) {
      strand.cursor = plan.cursor_count++;
      continue;
    }
    const NodeId use = checked.graphs[strand.graph].use;
    const CursorId user = use == none ? none : plan.strands[plan.node_strands[use]].cursor;
    assert(use == none || user != none);
    strand.shares_cursor = origins[id] != many_origins;
    const std::uint32_t origin = origins[id] == unreached ? 0 : origins[id];
    const std::uint32_t place = strand.shares_cursor ? origin : lone_strands[strand.graph]++;
    const auto [cursor, is_new] =
        cursors.try_emplace({user, strand.shares_cursor, place}, plan.cursor_count);
    plan.cursor_count += is_new ? 1 : 0;
    strand.cursor = cursor->second;
  }
}

}  // namespace gsg::compiler::flow
