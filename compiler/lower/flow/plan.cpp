#include "compiler/lower/flow/plan.hpp"

#include <algorithm>

#include "compiler/base/digraph.hpp"
#include "compiler/lower/flow/cursor_sharing.hpp"

namespace gsg::compiler::flow {
namespace {

class Planner {
 public:
  explicit Planner(const CheckedProgram& checked) : checked_(&checked) {
    plan_.node_strands.assign(checked.nodes.size(), none);
    plan_.list_strands.assign(checked.step_lists.size(), none);
    plan_.tail_lists.assign(checked.step_lists.size(), false);
    plan_.first_pins_addressed.assign(checked.nodes.size(), false);
    plan_.named_nodes.resize(checked.graphs.size());
    plan_.roots.resize(checked.graphs.size());
    outputs_read_.assign(checked.nodes.size(), false);
    for (const Expression& expression : checked.expressions) {
      if (expression.kind == ExpressionKind::NodeOutput) {
        outputs_read_[expression.index] = true;
      }
    }
  }

  StrandPlan run() {
    find_trees();
    find_cycles();
    plan_.strands.reserve(trees_.size());
    for (const Tree& tree : trees_) {
      cut(tree);
    }
    decide_cursors();
    return std::move(plan_);
  }

 private:
  /// A named node or a state's list, with everything written inside it.
  struct Tree {
    NodeId node = none;
    StepListId list = none;
    std::uint32_t cycle = none;
  };

  const Node& node(NodeId id) const { return checked_->nodes[id]; }

  void find_trees() {
    node_trees_.assign(checked_->nodes.size(), none);
    // The strand of a Use, which may be among a state's steps, comes before those of its graph.
    const bool has_uses = checked_->graphs.back().use != none;
    if (has_uses) {
      find_trees_of_states();
    }
    for (NodeId id = 0; id < checked_->nodes.size(); ++id) {
      if (node(id).parent == none && node(id).is_flow) {
        if (node(id).function == none) {
          plan_.named_nodes[node(id).graph].push_back(id);
        }
        node_trees_[id] = static_cast<std::uint32_t>(trees_.size());
        add_tree({.node = id}, all_triggers(node(id)));
      }
    }
    if (!has_uses) {
      find_trees_of_states();
    }
  }

  void find_trees_of_states() {
    for (StepListId id = 0; id < checked_->step_lists.size(); ++id) {
      if (checked_->step_lists[id].owner == none) {
        add_tree({.list = id}, {id});
      }
    }
  }

  void add_tree(Tree tree, std::vector<StepListId> lists) {
    while (!lists.empty()) {
      const StepList& list = checked_->step_lists[lists.back()];
      lists.pop_back();
      for (const Step& step : list.steps) {
        if (step.kind == StepKind::Inline) {
          node_trees_[step.node] = static_cast<std::uint32_t>(trees_.size());
          const std::vector<StepListId> inner = all_triggers(node(step.node));
          lists.insert(lists.end(), inner.begin(), inner.end());
        } else if (step.kind != StepKind::Assign) {
          add_trigger(step);
        }
      }
    }
    triggered_.end_vertex();
    trees_.push_back(tree);
  }

  void add_trigger(const Step& step) {
    triggered_.targets.push_back(step.node);
    if (step.pin == 0) {
      plan_.first_pins_addressed[step.node] = true;
    } else {
      plan_.later_pins_addressed.emplace(step.node, step.pin);
    }
  }

  /// A trigger can end a wait anywhere in its target's tree, so cycles are found between trees.
  void find_cycles() {
    PackedDigraph edges = std::move(triggered_);
    for (std::uint32_t& target : edges.targets) {
      target = node_trees_[target];
    }
    const std::vector<std::uint32_t> components = strong_components(edges);
    for (std::uint32_t tree = 0; tree < trees_.size(); ++tree) {
      const auto comes_back = [&](std::uint32_t to) { return components[to] == components[tree]; };
      if (std::ranges::any_of(edges[tree], comes_back)) {
        trees_[tree].cycle = components[tree];
      }
    }
  }

  bool is_later_pin_addressed(NodeId id) const {
    const auto next = plan_.later_pins_addressed.lower_bound({id, 0});
    return next != plan_.later_pins_addressed.end() && next->first == id;
  }

  bool is_addressed(NodeId id) const {
    return plan_.first_pins_addressed[id] || is_later_pin_addressed(id);
  }

  bool holds_state(NodeId id) const {
    const Node& held = node(id);
    return held.traits.holds_state || held.once || outputs_read_[id] ||
           std::ranges::any_of(held.items, &Item::once);
  }

  bool has_sequel(NodeId id) const {
    if (node(id).kind == NodeKind::Host) {
      return is_later_pin_addressed(id);
    }
    return addressed_pin(plan_, node(id), id, "Restart") != none ||
           addressed_pin(plan_, node(id), id, "Break") != none;
  }

  StrandId add_strand(Strand strand) {
    const auto id = static_cast<StrandId>(plan_.strands.size());
    if (strand.parent == none && strand.function == none) {
      plan_.roots[strand.graph].push_back(id);
    } else if (strand.parent != none) {
      Strand& parent = plan_.strands[strand.parent];
      parent.children.push_back(id);
      strand.graph = parent.graph;
      strand.function = parent.function;
      strand.cycle = parent.cycle;
    }
    needs_cursor_.push_back(strand.kind == StrandKind::Inline ||
                            strand.kind == StrandKind::Sequel || strand.kind == StrandKind::Case);
    plan_.strands.push_back(std::move(strand));
    return id;
  }

  void cut(const Tree& tree) {
    if (tree.node != none) {
      const Node& root = node(tree.node);
      const bool is_reentrant = !holds_state(tree.node) && !root.can_wait && !waits_itself(root) &&
                                !has_sequel(tree.node);
      const StrandId strand = add_strand({.kind = StrandKind::Named,
                                          .node = tree.node,
                                          .graph = root.graph,
                                          .function = root.function,
                                          .cycle = tree.cycle,
                                          .is_tail = true,
                                          .is_reentrant = is_reentrant});
      place_node(tree.node, strand, true);
    } else {
      const StateId state = checked_->step_lists[tree.list].state;
      const StrandId strand = add_strand({.kind = StrandKind::State,
                                          .list = tree.list,
                                          .graph = checked_->states[state].graph,
                                          .cycle = tree.cycle,
                                          .is_tail = true});
      place_list(tree.list, strand, true);
    }
    for (std::size_t next = 0; next < uncut_lists_.size(); ++next) {
      cut_list(uncut_lists_[next]);
    }
    uncut_lists_.clear();
  }

  void place_list(StepListId list, StrandId strand, bool is_tail) {
    plan_.list_strands[list] = strand;
    plan_.tail_lists[list] = is_tail;
    uncut_lists_.push_back(list);
  }

  void cut_list(StepListId list) {
    const StrandId strand = plan_.list_strands[list];
    const std::vector<Step>& steps = checked_->step_lists[list].steps;
    for (const Step& step : steps) {
      if (step.kind != StepKind::Inline) {
        continue;
      }
      const bool is_tail = plan_.tail_lists[list] && &step == &steps.back();
      const Strand& around = plan_.strands[strand];
      const bool may_overlap = around.is_reentrant && around.cycle != none;
      if (is_addressed(step.node) || (may_overlap && holds_state(step.node))) {
        const Strand own{
            .kind = StrandKind::Inline, .node = step.node, .parent = strand, .is_tail = is_tail};
        place_node(step.node, add_strand(own), is_tail);
      } else {
        place_node(step.node, strand, is_tail);
      }
    }
  }

  void place_node(NodeId id, StrandId strand, bool is_tail) {
    plan_.node_strands[id] = strand;
    plan_.strands[strand].can_wait |= waits_itself(node(id));
    plan_.strands[strand].can_fail |= node(id).can_fail;
    plan_.strands[strand].can_be_given_up |= node(id).traits.catches_failure &&
                                             plan_.strands[strand].cycle != none &&
                                             addressed_pin(plan_, node(id), id, "Stop") != none;
    needs_cursor_[strand] = needs_cursor_[strand] || node(id).traits.runs_others;
    StrandId final_strand = strand;
    if (has_sequel(id)) {
      needs_cursor_[strand] = true;
      final_strand = add_strand({.kind = StrandKind::Sequel,
                                 .node = id,
                                 .parent = strand,
                                 .is_tail = is_tail,
                                 .can_fail = node(id).can_fail});
    }
    for (const StepListId list : all_triggers(node(id))) {
      const ListRole role = checked_->step_lists[list].role;
      if (role == ListRole::Final) {
        place_list(list, final_strand, is_tail);
      } else if (role == ListRole::Body) {
        place_list(list, strand, false);
      } else {
        place_detached_list(id, list, strand);
      }
    }
  }

  void place_detached_list(NodeId id, StepListId list, StrandId parent) {
    const ListRole role = checked_->step_lists[list].role;
    StrandKind kind = role == ListRole::Case ? StrandKind::Case : StrandKind::Update;
    if (role == ListRole::Spawned && node(id).mode == "queue") {
      parent =
          add_strand({.kind = StrandKind::Queue, .node = id, .parent = parent, .can_wait = true});
      kind = StrandKind::Case;
    } else if (role == ListRole::Spawned) {
      kind = StrandKind::Spawned;
    }
    const bool is_tail = kind != StrandKind::Case;
    const StrandId strand =
        add_strand({.kind = kind, .node = id, .list = list, .parent = parent, .is_tail = is_tail});
    place_list(list, strand, is_tail);
  }

  void decide_cursors() {
    const bool can_leave = !checked_->system.features.fan_out;
    for (auto id = static_cast<StrandId>(plan_.strands.size()); id-- > 0;) {
      Strand& strand = plan_.strands[id];
      // In a cycle, a running strand can be started again, or ended, by what it triggers.
      needs_cursor_[id] =
          needs_cursor_[id] || strand.can_wait || (strand.cycle != none && !strand.is_reentrant);
      if (strand.kind == StrandKind::Inline || strand.kind == StrandKind::Sequel) {
        Strand& parent = plan_.strands[strand.parent];
        parent.can_wait |= strand.can_wait;
        parent.can_be_given_up |= strand.can_be_given_up;
        // A child that fails, is given up or leaves for good tells its parent so through the
        // cursor.
        const bool can_end_parent = can_leave || strand.can_fail || strand.can_be_given_up;
        parent.is_reentrant &= !can_end_parent && !strand.can_wait;
        needs_cursor_[strand.parent] = needs_cursor_[strand.parent] || can_end_parent;
      }
      strand.holds_cursors |= needs_cursor_[id];
      if (strand.parent != none) {
        plan_.strands[strand.parent].holds_cursors |= strand.holds_cursors;
      }
    }
    assign_cursors(*checked_, needs_cursor_, plan_);
  }

  const CheckedProgram* checked_;
  StrandPlan plan_;
  std::vector<Tree> trees_;
  /// For each tree, the nodes whose pins its steps trigger.
  PackedDigraph triggered_;
  std::vector<std::uint32_t> node_trees_;
  std::vector<bool> outputs_read_;
  std::vector<bool> needs_cursor_;
  std::vector<StepListId> uncut_lists_;
};

}  // namespace

StrandPlan make_plan(const CheckedProgram& checked) {
  return Planner(checked).run();
}

std::uint32_t addressed_pin(const StrandPlan& plan, const Node& node, NodeId id,
                            std::string_view name) {
  const auto pin =
      static_cast<std::uint32_t>(std::ranges::find(node.pins, name) - node.pins.begin());
  if (pin == node.pins.size()) {
    return none;
  }
  const bool is_addressed =
      pin == 0 ? plan.first_pins_addressed[id] : plan.later_pins_addressed.contains({id, pin});
  return is_addressed ? pin : none;
}

bool is_leaving(const CheckedProgram& checked, const Step& step) {
  return step.kind == StepKind::Bare && !checked.system.features.fan_out;
}

}  // namespace gsg::compiler::flow
