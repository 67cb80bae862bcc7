#pragma once

// The steps after an inline node belong to its main trigger, if that has none of its own. When the
// node fires another trigger instead, they don't run, and nothing in the list shows it.

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::checking {

struct Checker;

/// Whether the trigger can fire, has no steps, and so only skips the rest of the node's list.
/// Skipping it is what a Cooldown is for, so its NotReady doesn't count.
bool drops_rest(const CheckedProgram& program, const Node& node, const Trigger& trigger);

/// Warns of each such trigger, unless the author wrote it as an empty list.
void warn_of_unwired_triggers(Checker& checker);

}  // namespace gsg::compiler::checking
