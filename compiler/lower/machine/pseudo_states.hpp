#pragma once

#include <map>
#include <string>

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::machine {

/// Adds a cursor that remembers a child of `state`. Saves know its marks by their keys and
/// `suffix`.
ir::Operand add_history_cursor(Lowering& lowering, StateId state, const std::string& suffix);

/// What a history pseudo-state knows of the last time that its parent was left. Each has its own
/// copy, since what lies within the parent may be left again before the parent is.
struct Recollection {
  StateId parent = none;
  bool is_deep = false;
  /// Not zero once the parent has been left.
  ir::Operand has_value;
  /// The child that was active in each state that it covers.
  std::map<StateId, ir::Operand> children;
};

Recollection add_recollection(Lowering& lowering, StateId parent, const PseudoState& pseudo_state);

/// Emits the filling in of a recollection, as its parent begins to exit.
/// If the state may be half left, what has no active child keeps the one that it last had.
void record(Lowering& lowering, const Recollection& recollection, bool may_be_half_left);

}  // namespace gsg::compiler::machine
