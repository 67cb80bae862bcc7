#pragma once

// Orders and cycles among nodes. Nothing here recurses, since a chain may be of any length.

#include <cstdint>
#include <vector>

#include "compiler/ir/components.hpp"

namespace gsg::compiler::checking {

using Digraph = ir::Edges;
using ir::strong_components;

/// One shortest cycle through the lowest vertex of each component that has any, starting there.
std::vector<std::vector<std::uint32_t>> find_cycles(const Digraph& graph,
                                                    const std::vector<std::uint32_t>& components);

/// Puts each vertex after those that it points to, and otherwise the lowest first. The graph must
/// have no cycle.
std::vector<std::uint32_t> dependencies_first(const Digraph& graph);

}  // namespace gsg::compiler::checking
