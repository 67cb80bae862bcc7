#pragma once

#include <string>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// The graph, layer or state that takes a state which is put in `parent`. That is its first layer,
/// if it has layers.
Spot parent_for_states(Editing& editing, const Path& parent);

/// The name of the child in which a parent begins for being the first; empty if it has `initial`.
std::string implied_initial(const Piece& parent);
/// Writes `initial` if that child is still there, but is no longer the first.
void keep_initial(Editing& editing, const Path& parent, const std::string& child);

}  // namespace gsg::compiler::ide::edit
