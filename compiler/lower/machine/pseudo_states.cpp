#include "compiler/lower/machine/pseudo_states.hpp"

#include <string>
#include <utility>

#include "compiler/lower/machine/hierarchy.hpp"

namespace gsg::compiler::machine {

ir::Operand add_history_cursor(Lowering& lowering, StateId state, const std::string& suffix) {
  ir::Program& program = lowering.builder.program();
  const ir::Operand slot = lowering.new_flag();
  ir::Cursor cursor{.kind = ir::CursorKind::History,
                    .address = slot.address(),
                    .marks = program.cursors[lowering.storage.child_cursor(state)].marks,
                    .state = state};
  for (ir::Mark& mark : cursor.marks) {
    mark.key += suffix;
    mark.owner.part = suffix;
    mark.was += mark.was.empty() ? "" : suffix;
  }
  program.cursors.push_back(std::move(cursor));
  return slot;
}

Recollection add_recollection(Lowering& lowering, StateId parent, const PseudoState& pseudo_state) {
  const CheckedProgram& checked = lowering.checked;
  Recollection recollection{parent, pseudo_state.history == History::Deep};
  // Pseudo-states at different heights may have the same name.
  std::map<StateId, std::string> suffixes{{parent, "#" + pseudo_state.name}};
  for (StateId state = parent; state < checked.states.size(); ++state) {
    if (state != parent) {
      const auto outer = suffixes.find(checked.states[state].parent);
      if (!recollection.is_deep || outer == suffixes.end()) {
        break;
      }
      suffixes[state] = "#" + outer->second;
    }
    if (lowering.storage.child_cursor(state) != none) {
      recollection.children[state] = add_history_cursor(lowering, state, suffixes[state]);
    }
  }
  const State& owner = checked.states[parent];
  if (!owner.is_parallel) {
    recollection.has_value = recollection.children.at(parent);
    return recollection;
  }
  // All of a state's pseudo-states get their values together, so saves need not know their names.
  const std::string part = "#recorded" + std::to_string(&pseudo_state - owner.pseudo_states.data());
  const std::string was = owner.was.empty() ? "" : owner.was + suffixes[parent];
  const std::uint32_t field =
      lowering.builder.add_field({.key = owner.key + suffixes[parent],
                                  .was = was,
                                  .owner = {owner.element, part, ir::Role::Memory},
                                  .type = bool_type},
                                 default_value(bool_type));
  recollection.has_value = ir::slot(lowering.builder.program().fields[field].address);
  return recollection;
}

void record(Lowering& lowering, const Recollection& recollection, bool may_be_half_left) {
  for (const auto& [state, child] : recollection.children) {
    const ir::Operand active = child_cursor(lowering, state);
    if (may_be_half_left) {
      lowering.builder.emit(ir::Op::Select32, child, active, child, active);
    } else {
      lowering.builder.emit(ir::Op::Move32, child, active);
    }
  }
  if (lowering.checked.states[recollection.parent].is_parallel) {
    lowering.set(recollection.has_value, 1);
  }
}

}  // namespace gsg::compiler::machine
