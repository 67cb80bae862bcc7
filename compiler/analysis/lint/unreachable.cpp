#include <fmt/format.h>

#include <string_view>
#include <vector>

#include "compiler/analysis/lint/codes.hpp"
#include "compiler/analysis/lint/lint.hpp"

namespace gsg::compiler::linting {
namespace {

/// Any pin counts as reaching a node, since only the host knows which of its pins start one.
void follow_triggers(const CheckedProgram& program, std::vector<StepListId> lists,
                     std::vector<bool>& reached) {
  while (!lists.empty()) {
    const StepList& list = program.step_lists[lists.back()];
    lists.pop_back();
    for (const Step& step : list.steps) {
      if (step.node != none && !reached[step.node]) {
        reached[step.node] = true;
        const std::vector<StepListId> onward = all_triggers(program.nodes[step.node]);
        lists.insert(lists.end(), onward.begin(), onward.end());
      }
    }
  }
}

/// The steps of states and transitions, and of nodes that the instance starts, which have no pins.
std::vector<StepListId> untriggered_lists(const CheckedProgram& program) {
  std::vector<StepListId> lists;
  for (StepListId id = 0; id < program.step_lists.size(); ++id) {
    const NodeId owner = program.step_lists[id].owner;
    if (owner == none || program.nodes[owner].pins.empty()) {
      lists.push_back(id);
    }
  }
  return lists;
}

/// Without the path of a use, so that all copies of a used graph make the same report.
std::string_view id_as_written(const CheckedProgram& program, const Node& node) {
  const NodeId use = program.graphs[node.graph].use;
  return std::string_view(node.name).substr(use == none ? 0 : program.nodes[use].name.size() + 1);
}

/// Finds the states that may ever be active, taking every guard to hold.
class StateSearch {
 public:
  explicit StateSearch(const std::vector<State>& states)
      : states_(&states),
        reached_(states.size()),
        defaulted_(states.size()),
        restorable_(states.size()) {
    for (StateId id = 0; id < states.size(); ++id) {
      const State& state = states[id];
      restorable_[id] = state.history != History::None || !state.pseudo_states.empty() ||
                        (state.parent != none && restorable_[state.parent]);
      if (state.parent == none) {
        pending_.push_back({id});
      }
    }
  }

  std::vector<bool> run() {
    while (!pending_.empty()) {
      const Target target = pending_.back();
      pending_.pop_back();
      enter_by_default(target.state);
      for (StateId id = target.state; id != none && !reached_[id]; id = (*states_)[id].parent) {
        reach(id);
      }
    }
    return reached_;
  }

 private:
  void go_to(const std::vector<Target>& targets) {
    pending_.insert(pending_.end(), targets.begin(), targets.end());
  }

  void enter_by_default(StateId id) {
    if (!defaulted_[id]) {
      defaulted_[id] = true;
      go_to((*states_)[id].default_entry.targets);
    }
  }

  void reach(StateId id) {
    reached_[id] = true;
    const State& state = (*states_)[id];
    // History can enter by default a state that transitions only ever pass through.
    if (restorable_[id]) {
      enter_by_default(id);
    }
    for (const PseudoState& pseudo_state : state.pseudo_states) {
      go_to(pseudo_state.first_time.targets);
    }
    for (const auto* transitions : {&state.transitions, &state.any}) {
      for (const Transition& transition : *transitions) {
        go_to(transition.targets);
      }
    }
    if (state.is_parallel) {
      for (const StateId layer : state.children) {
        pending_.push_back({layer});
      }
    }
  }

  const std::vector<State>* states_;
  std::vector<bool> reached_;
  std::vector<bool> defaulted_;
  std::vector<bool> restorable_;
  std::vector<Target> pending_;
};

}  // namespace

void warn_of_unreachable_nodes(const CheckedProgram& program, Diagnostics& diagnostics) {
  std::vector<bool> reached(program.nodes.size());
  follow_triggers(program, untriggered_lists(program), reached);
  std::vector<bool> named_by_a_step(program.nodes.size());
  for (const StepList& list : program.step_lists) {
    for (const Step& step : list.steps) {
      if (step.node != none) {
        named_by_a_step[step.node] = true;
      }
    }
  }
  // One warning stands for all that follows a node. So the heads of chains go first, then cycles.
  for (const bool in_cycle : {false, true}) {
    for (NodeId id = 0; id < program.nodes.size(); ++id) {
      const Node& node = program.nodes[id];
      if (reached[id] || node.pins.empty() || node.parent != none ||
          named_by_a_step[id] != in_cycle) {
        continue;
      }
      diagnostics.report(codes::unreachable_node, node.span,
                         fmt::format("node '{}' never runs, since nothing that runs triggers it; "
                                     "name it in a step, or remove it",
                                     id_as_written(program, node)));
      reached[id] = true;
      follow_triggers(program, all_triggers(node), reached);
    }
  }
}

void warn_of_unreachable_states(const CheckedProgram& program, Diagnostics& diagnostics) {
  const std::vector<bool> reached = StateSearch(program.states).run();
  for (StateId id = 0; id < program.states.size(); ++id) {
    const State& state = program.states[id];
    if (!reached[id] && reached[state.parent]) {
      diagnostics.report(codes::unreachable_state, state.span,
                         fmt::format("state '{}' is never entered; add a transition to it from a "
                                     "state that is, or remove it",
                                     state.path));
    }
  }
}

}  // namespace gsg::compiler::linting
