#pragma once

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// Gives a starting value to each input that a node, item or state must have and lacks.
void fill_required_inputs(Editing& editing, const Path& holder);

/// The least that a graph of this topology has, without its `system`.
Piece starting_graph(Topology topology);

}  // namespace gsg::compiler::ide::edit
