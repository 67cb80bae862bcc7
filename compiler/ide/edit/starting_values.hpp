#pragma once

// What a new node's inputs start as, so that it has no error before the author has typed anything.

#include <optional>
#include <string>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// The plainest literal of a type: zero, false, empty, or the first of an enum's values.
Piece plain_value_of(const Type& type, const System& system);
/// The same as an expression spells it.
std::string plain_code_of(const Type& type, const System& system);

/// For an input that must be given. Nothing if no value would be right.
std::optional<Piece> starting_value(Editing& editing, const Spot& input);

/// Gives a starting value to each input that a node, item or state must have and lacks.
void fill_required_inputs(Editing& editing, const Path& holder);

/// The least that a graph of this topology has, without its `system`.
Piece starting_graph(Topology topology);

}  // namespace gsg::compiler::ide::edit
