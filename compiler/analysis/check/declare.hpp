#pragma once

// The first pass over a graph. It makes every node and list of steps, and leaves expressions and
// references to other nodes for later, so that they can be written in any order.

#include <string>
#include <string_view>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// The node or state that something is written in.
struct Owner {
  Place place;
  /// What reports call it.
  std::string name;
  /// Those of the nearest node with an id, or state.
  std::string key;
  std::string was;
  /// Its element, or that of the item or transition within it that something is written in.
  ElementId element = none;
  /// The key of that element under which something is written; empty for a graph's `nodes`.
  std::string_view slot;
};

/// Declares the `nodes` of a unit, with all that is inline in them and the graphs that they use.
void declare_nodes(Checker& checker, Unit& unit);

/// Declares a state's or a transition's steps, which `owner` has under `key`.
StepListId declare_state_steps(Checker& checker, const Tree& steps, const Owner& owner,
                               std::string_view key, ListRole role);

/// Declares the node that holds a function's `steps`, and those. Gives the place after the last
/// step.
Place declare_function_body(Checker& checker, Unit& unit, const Entry& function,
                            const std::string& name);

/// Declares the host node of a state that has a `type`, and checks the keys of that state.
NodeId declare_behaviour(Checker& checker, const Tree& state, const Owner& owner,
                         const std::vector<std::string_view>& state_keys);

}  // namespace gsg::compiler::checking
