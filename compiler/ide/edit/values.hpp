#pragma once

// Writing the value of an input or any other key.

#include <optional>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// Makes a value from the page ready to be written in a spot. Text keeps its quotes only if it
/// would otherwise be misread, and `[1, 2]` as it was typed becomes a list.
Piece fitted(Editing& editing, const Spot& spot, Piece value);

/// Sets what a path leads to, however that is spelt, or isn't yet.
void write_value(Editing& editing, const Path& path, Piece value);
/// The same for each entry of `values`, which may be empty.
void write_values(Editing& editing, const Path& mapping, const Piece& values);

/// Takes away what an input or output reads. It gets its starting value if it must have one.
void disconnect(Editing& editing, const Spot& input);

}  // namespace gsg::compiler::ide::edit
