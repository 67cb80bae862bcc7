#include "compiler/lower/machine/hierarchy.hpp"

#include <set>

#include "compiler/lower/dispatch.hpp"

namespace gsg::compiler::machine {

bool is_within(const CheckedProgram& checked, StateId state, StateId ancestor) {
  return state == ancestor || child_towards(checked, ancestor, state) != none;
}

StateId layer_of(const CheckedProgram& checked, StateId state) {
  while (!checked.states[state].is_layer) {
    state = checked.states[state].parent;
  }
  return state;
}

StateId top_layer_of(const CheckedProgram& checked, StateId state) {
  return child_towards(checked, none, state);
}

StateId child_towards(const CheckedProgram& checked, StateId ancestor, StateId state) {
  while (state != none && checked.states[state].parent != ancestor) {
    state = checked.states[state].parent;
  }
  return state;
}

std::int32_t cursor_value(const Lowering& lowering, StateId state) {
  return static_cast<std::int32_t>(lowering.builder.program().states[state].active.value);
}

ir::Operand child_cursor(const Lowering& lowering, StateId state) {
  return lowering.storage.cursor(lowering.storage.child_cursor(state));
}

Subtree::Subtree(const CheckedProgram& checked, const std::vector<StateId>& states) {
  std::set<StateId> members;
  for (StateId state : states) {
    while (state != none && members.insert(state).second) {
      state = checked.states[state].parent;
    }
  }
  for (const StateId state : members) {
    children_[checked.states[state].parent].push_back(state);
  }
}

const std::vector<StateId>& Subtree::children(StateId state) const {
  const auto found = children_.find(state);
  return found == children_.end() ? no_children_ : found->second;
}

void walk_active(Lowering& lowering, const Subtree& subtree, StateId state,
                 const std::function<void(StateId)>& visit) {
  visit(state);
  const auto descend = [&](StateId child) { walk_active(lowering, subtree, child, visit); };
  if (!lowering.checked.states[state].is_parallel) {
    for_active_child(lowering, state, subtree.children(state), descend);
    return;
  }
  for (const StateId region : subtree.children(state)) {
    descend(region);
  }
}

void for_active_child(Lowering& lowering, StateId state, const std::vector<StateId>& children,
                      const std::function<void(StateId)>& visit) {
  if (children.empty()) {
    return;
  }
  const ir::BlockId after = lowering.builder.new_block();
  std::vector<Choice> choices;
  choices.reserve(children.size());
  for (const StateId child : children) {
    choices.push_back({cursor_value(lowering, child), lowering.block([&] {
                         visit(child);
                         lowering.builder.jump(after);
                       })});
  }
  dispatch(lowering.builder, child_cursor(lowering, state), std::move(choices), after);
  lowering.builder.continue_in(after);
}

}  // namespace gsg::compiler::machine
