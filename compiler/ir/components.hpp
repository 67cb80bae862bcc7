#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gsg::compiler::ir {

/// For each vertex, the vertices that it leads to.
using Edges = std::vector<std::vector<std::uint32_t>>;

/// The same in two arrays, for a graph with so many vertices that a vector for each is too slow.
struct PackedEdges {
  /// By vertex, where its targets end.
  std::vector<std::uint32_t> ends;
  std::vector<std::uint32_t> targets;

  /// Adds a vertex, which leads to the targets that were added since the last one.
  void end_vertex() { ends.push_back(static_cast<std::uint32_t>(targets.size())); }
  std::size_t size() const { return ends.size(); }

  std::span<const std::uint32_t> operator[](std::uint32_t vertex) const {
    const std::uint32_t start = vertex == 0 ? 0 : ends[vertex - 1];
    return std::span(targets).subspan(start, ends[vertex] - start);
  }
};

/// Numbers the strongly connected components, and gives each vertex's. An edge never leads to a
/// component with a higher number.
std::vector<std::uint32_t> strong_components(const PackedEdges& edges);
std::vector<std::uint32_t> strong_components(const Edges& edges);

}  // namespace gsg::compiler::ir
