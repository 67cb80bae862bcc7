#pragma once

// Steps that can be under way several times: the checks of their settings, and the values that each
// start keeps for itself.

#include <cstdint>
#include <functional>
#include <string>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// If the node's Retrigger asks for it, makes its steps an activation and gives that; else `none`.
ActivationId declare_activation(Checker& checker, NodeId id);

/// Reads each `Max`, and refuses what would make too many copies.
void check_activations(Checker& checker);
/// Adds to `spawns_that_use_lets` each Spawn between a `let` and a place that reads or assigns it.
void note_use_of_let(Checker& checker, NodeId let, const Place& place);
/// A Spawn that reads a `let` from outside keeps its value under any Retrigger. Once the rules for
/// what was written are checked, it becomes a queue with room for one start, which does the same.
void queue_spawns_that_keep_lets(CheckedProgram& program);

/// Reports a use of a node from outside the activation that it is in, and says whether all is well.
bool is_in_reach(Checker& checker, NodeId node, const Place& place, Span span);

/// Whether steps in that activation keep the node's outputs as they were at their start. They do
/// for the nodes that they are written in, and if they are under a named node, for any OnEvent.
bool captures_outputs_of(const CheckedProgram& program, ActivationId activation, NodeId node);

/// A node and one of its outputs, a `let` and 0, or `none` and a field of a transition's event.
struct Captured {
  NodeId node = none;
  std::uint32_t port = 0;
  std::string name;
};

/// The activation's variable for that value, or `none` after a mistake. The first call for each has
/// `read` give the value, at the place where the activation starts.
VariableId capture(Checker& checker, ActivationId activation, const Captured& captured,
                   const std::function<ExpressionId(const Place&)>& read);

}  // namespace gsg::compiler::checking
