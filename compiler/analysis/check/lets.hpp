#pragma once

// The step `let name = value` is an inline node that sets a variable of its own. The rest of its
// list are its steps, so the name is in sight exactly within that node.

#include <string>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

struct Owner;

/// `position` is what reports call it, and `list` is the list that it is a step of.
NodeId declare_let(Checker& checker, const Tree& step, const Owner& owner, std::string position,
                   StepListId list);

/// Names the item of a `for`. Like a `let`, it is in sight of the places that point at its node.
void declare_loop_item(Checker& checker, NodeId loop, const std::string& name, Span span);

/// Reads the value, which gives the variable its type.
void define_let(Checker& checker, NodeId id);

/// Decides which variables must last from one call to the next, once it is known what can wait.
void hold_lets_across_waits(Checker& checker);

}  // namespace gsg::compiler::checking
