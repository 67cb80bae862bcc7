#pragma once

#include <cstdint>
#include <vector>

namespace gsg::compiler::ir {

/// For each vertex, the vertices that it leads to.
using Edges = std::vector<std::vector<std::uint32_t>>;

/// Numbers the strongly connected components, and gives each vertex's. An edge never leads to a
/// component with a higher number.
std::vector<std::uint32_t> strong_components(const Edges& edges);

}  // namespace gsg::compiler::ir
