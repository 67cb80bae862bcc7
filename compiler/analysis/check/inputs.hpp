#pragma once

// Reading the values that a node is given. Reading may add nodes for the calls that it meets, so
// no reference to one of the program's nodes lasts across these functions.

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// The values written for an input: the entries of a `multi` input's list, or else just one.
std::vector<const Tree*> alternatives(const Tree& value, const InputPort& port);

/// Reads one of a node's own ports, or takes its default. Stores nothing.
ExpressionId read_own_port(Checker& checker, NodeId id, const InputPort& port);

/// Reads an input of no fixed type, which is likely to be `hint`, and stores it in the node.
ExpressionId read_untyped_input(Checker& checker, NodeId id, std::uint32_t input,
                                const std::optional<Type>& hint);

/// Converts an input that has been read.
void convert_input(Checker& checker, NodeId id, std::uint32_t input, const Type& type);

/// Reads all that is still unread of a node's `when`, inputs and items.
void read_inputs(Checker& checker, NodeId id);

}  // namespace gsg::compiler::checking
