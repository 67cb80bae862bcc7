#pragma once

// The node types under `creates`. Each graph there is compiled by itself, and may create its own
// creator, so only its declarations are read here.

#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Fills in the `creates` of every blueprint. The program's types and tables must be known.
void read_creations(Checker& checker);

/// What a node type means under the `creates` of a graph or of its container, or null.
const Creation* find_creation(const Blueprint& user, std::string_view type);

/// Reports each key of the node that is one of the creation's foreign variables.
void refuse_foreign_variables(Checker& checker, const Creation& creation, const Tree& node);

}  // namespace gsg::compiler::checking
