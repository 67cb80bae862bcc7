#include "compiler/analysis/check/retriggers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/analysis/check/codes.hpp"

namespace gsg::compiler::checking {
namespace {

/// How often a node can start, or a list run, between the start of its graph and the end.
enum class Recurrence : std::uint8_t {
  AtMostOnce,
  /// It runs again only after all that waited in it was cancelled, as a state's `enter` does.
  Afresh,
  Freely,
};

class RecurrenceSearch {
 public:
  explicit RecurrenceSearch(const CheckedProgram& program)
      : program_(&program),
        nodes_(program.nodes.size(), Recurrence::AtMostOnce),
        is_rearmed_(program.nodes.size()) {}

  /// Gives the recurrence of each node. A node only ever rises, so each is visited at most thrice.
  std::vector<Recurrence> run() {
    find_nodes_with_several_starts();
    for (StepListId list = 0; list < program_->step_lists.size(); ++list) {
      pass_on(list);
    }
    while (!risen_.empty()) {
      const NodeId id = risen_.back();
      risen_.pop_back();
      for (const StepListId list : all_triggers(program_->nodes[id])) {
        pass_on(list);
      }
    }
    return nodes_;
  }

 private:
  /// These include a node of every cycle that anything leads into.
  void find_nodes_with_several_starts() {
    std::vector<std::uint32_t> starts(program_->nodes.size());
    for (const StepList& list : program_->step_lists) {
      for (const Step& step : list.steps) {
        if (step.node != none) {
          starts[step.node] += can_fire_triggers(step) ? 1 : 0;
          is_rearmed_[step.node] = is_rearmed_[step.node] || step.pin != 0;
        }
      }
    }
    for (NodeId id = 0; id < starts.size(); ++id) {
      const Node& node = program_->nodes[id];
      if (starts[id] > 1 || node.kind == NodeKind::OnUpdate) {
        raise(id, Recurrence::Freely);
      } else if (node.kind == NodeKind::OnEvent) {
        raise(id, node.mode == "restart" ? Recurrence::Afresh : Recurrence::Freely);
      }
    }
  }

  /// The host may fire a trigger in answer to any pin.
  bool can_fire_triggers(const Step& step) const {
    const Node& node = program_->nodes[step.node];
    return node.kind == NodeKind::Host || starts_node(step, node);
  }

  void raise(NodeId id, Recurrence recurrence) {
    const Node& node = program_->nodes[id];
    const bool passes_once = (node.once || node.kind == NodeKind::Once) && !is_rearmed_[id];
    if (!passes_once && recurrence > nodes_[id]) {
      nodes_[id] = recurrence;
      risen_.push_back(id);
    }
  }

  Recurrence recurrence_of(StepListId id) const {
    const StepList& list = program_->step_lists[id];
    switch (list.role) {
      case ListRole::Enter:
        return Recurrence::Afresh;
      case ListRole::Final:
      case ListRole::Case:
        return one_time_lists_.contains(id) ? Recurrence::AtMostOnce : nodes_[list.owner];
      case ListRole::Spawned:
        if (list.owner == none) {
          return Recurrence::AtMostOnce;
        }
        return program_->nodes[list.owner].mode == "ignore" ||
                       program_->nodes[list.owner].mode == "queue"
                   ? nodes_[list.owner]
                   : std::min(nodes_[list.owner], Recurrence::Afresh);
      default:
        return Recurrence::Freely;
    }
  }

  void pass_on(StepListId list) {
    const Recurrence recurrence = recurrence_of(list);
    if (recurrence == Recurrence::AtMostOnce) {
      return;
    }
    for (const Step& step : program_->step_lists[list].steps) {
      if (step.node != none && can_fire_triggers(step)) {
        // Cancelling a list doesn't reach a node that it only triggers.
        raise(step.node, step.kind == StepKind::Inline ? recurrence : Recurrence::Freely);
      }
    }
  }

  static std::set<StepListId> lists_of_one_time_items(const CheckedProgram& program) {
    std::set<StepListId> lists;
    for (const Node& node : program.nodes) {
      for (const Item& item : node.items) {
        for (const Trigger& trigger : item.triggers) {
          if (item.once) {
            lists.insert(trigger.steps);
          }
        }
      }
    }
    return lists;
  }

  const CheckedProgram* program_;
  std::set<StepListId> one_time_lists_ = lists_of_one_time_items(*program_);
  std::vector<Recurrence> nodes_;
  /// A step triggers a later pin of the node, such as Reset or Restart, which `once` doesn't hold.
  std::vector<bool> is_rearmed_;
  std::vector<NodeId> risen_;
};

/// Whether the node's own triggers have steps to run when a wait in it has ended.
bool goes_on_after_waiting(const CheckedProgram& program, NodeId node, const Waits& waits) {
  bool has_final_steps = false;
  bool has_waiting_case = false;
  for (const StepListId id : all_triggers(program.nodes[node])) {
    const StepList& list = program.step_lists[id];
    if (list.role == ListRole::Body && waits.lists[id]) {
      return true;
    }
    has_final_steps = has_final_steps || (list.role == ListRole::Final && !list.steps.empty());
    has_waiting_case = has_waiting_case || (list.role == ListRole::Case && waits.lists[id]);
  }
  return has_final_steps && (has_waiting_case || waits.by_itself[node]);
}

/// For each node, whether cancelling what waits in it can drop steps that were still to run.
std::vector<bool> find_steps_after_waits(const CheckedProgram& program, const Waits& waits) {
  std::vector<bool> has_steps(program.nodes.size());
  // A node's inline nodes, and the nodes of a Use's copy, all come after it.
  for (auto id = static_cast<NodeId>(program.nodes.size()); id-- > 0;) {
    const Node& node = program.nodes[id];
    has_steps[id] = has_steps[id] || goes_on_after_waiting(program, id, waits);
    NodeId around = program.graphs[node.graph].use;
    bool is_followed = false;
    if (node.parent != none) {
      const StepList& list = program.step_lists[node.parent];
      around = list.owner;
      is_followed = !list.steps.empty() &&
                    (list.steps.back().kind != StepKind::Inline || list.steps.back().node != id);
    }
    if (around != none && (has_steps[id] || (node.can_wait && is_followed))) {
      has_steps[around] = true;
    }
  }
  return has_steps;
}

}  // namespace

void check_retriggers(Checker& checker, const Waits& waits) {
  const CheckedProgram& program = checker.program;
  std::vector<NodeId> spawns;
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    const Draft& draft = checker.drafts[id];
    const bool is_asked =
        node.kind == NodeKind::Spawn || (node.kind == NodeKind::OnEvent && node.can_wait);
    if (!is_asked || draft.has_unknown_keys || draft.tree->find("Retrigger") != nullptr) {
      continue;
    }
    if (node.kind == NodeKind::Spawn) {
      spawns.push_back(id);
      continue;
    }
    checker.report(
        codes::needs_retrigger, node.span,
        fmt::format("the steps of '{}' can wait, so say what another event does "
                    "meanwhile: add 'Retrigger: ignore', 'restart', 'parallel' or 'queue'",
                    node.name));
  }
  if (spawns.empty()) {
    return;
  }
  const std::vector<Recurrence> recurrences = RecurrenceSearch(program).run();
  const std::vector<bool> has_steps = find_steps_after_waits(program, waits);
  for (const NodeId id : spawns) {
    if (recurrences[id] == Recurrence::Freely && has_steps[id]) {
      checker.report(
          codes::needs_retrigger, program.nodes[id].span,
          "this Spawn can be started again while it waits, and has steps after the "
          "wait: add 'Retrigger: ignore' to let them finish, 'Retrigger: restart' "
          "to drop them and begin again, or 'parallel' or 'queue' to run them for each start");
    }
  }
}

}  // namespace gsg::compiler::checking
