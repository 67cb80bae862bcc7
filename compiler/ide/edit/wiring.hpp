#pragma once

#include <string_view>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// Adds a step that triggers a node, and gives it. An empty `pin` is the node's first.
Piece& wire_trigger(Editing& editing, const Slot& from, const Path& node, std::string_view pin);

/// Makes an input read a node or a declared value. An empty `output` is the node's main one.
void wire_input(Editing& editing, const Path& input, const Path& source, std::string_view output,
                bool keeps_others);

/// The id of a node, which gets one if it is inline and has none.
std::string ensure_id(Editing& editing, const Path& node);

/// Whether something is left to run once the steps of a trigger have ended, such as the next pass
/// of a loop or the step after the node.
bool is_waited_for(const Spot& trigger);

/// Whether a node, or any of its inline steps, may go on over several ticks.
bool may_wait(Editing& editing, const Spot& node);

}  // namespace gsg::compiler::ide::edit
