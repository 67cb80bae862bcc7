#pragma once

// A variable or field is written as briefly as its type and default allow: `hp: 10`, `damage: int`,
// or in full, `{type: double, default: 10}`.

#include <optional>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// Of a field or a function's input, however it is written. Nothing if it has a mistake.
std::optional<Type> type_of_field(const Piece& field, const System& system);

/// If the spot is a variable or field, or one of its keys, sets that and gives true. An empty value
/// takes the key away.
bool write_declared_value(Editing& editing, const Spot& spot, const Piece& value);

}  // namespace gsg::compiler::ide::edit
