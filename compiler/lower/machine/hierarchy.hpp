#pragma once

// Questions about the tree of states, and code that walks down its active part.

#include <functional>
#include <map>
#include <vector>

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::machine {

/// Whether `state` is `ancestor` or lies within it.
bool is_within(const CheckedProgram& checked, StateId state, StateId ancestor);
/// The innermost layer that the state is, or is in.
StateId layer_of(const CheckedProgram& checked, StateId state);
StateId top_layer_of(const CheckedProgram& checked, StateId state);
/// The child of `ancestor` that the state is, or is in; none if there is none.
StateId child_towards(const CheckedProgram& checked, StateId ancestor, StateId state);

/// The value that its parent's cursor has while a state is active.
std::int32_t cursor_value(const Lowering& lowering, StateId state);
/// The cursor that selects a state's active child.
ir::Operand child_cursor(const Lowering& lowering, StateId state);

/// Some states and their ancestors. Code that walks only these is as small as they are few.
class Subtree {
 public:
  Subtree(const CheckedProgram& checked, const std::vector<StateId>& states);

  /// In order. The children of `none` are the top-level layers.
  const std::vector<StateId>& children(StateId state) const;

 private:
  std::map<StateId, std::vector<StateId>> children_;
  std::vector<StateId> no_children_;
};

/// Emits `visit` for an active state, and then for each of its active descendants in the subtree.
void walk_active(Lowering& lowering, const Subtree& subtree, StateId state,
                 const std::function<void(StateId)>& visit);

/// Emits `visit` so that it runs for whichever of these children of one state is active.
void for_active_child(Lowering& lowering, StateId state, const std::vector<StateId>& children,
                      const std::function<void(StateId)>& visit);

}  // namespace gsg::compiler::machine
