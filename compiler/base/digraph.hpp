#pragma once

// Orders and cycles in directed graphs. Nothing here recurses, since a chain may be of any length.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gsg::compiler {

/// For each vertex, the vertices that it leads to.
using Digraph = std::vector<std::vector<std::uint32_t>>;

/// The same in two arrays, for a graph with so many vertices that a vector for each is too slow.
struct PackedDigraph {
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

/// The same graph with each edge turned round.
PackedDigraph reversed(const PackedDigraph& graph);

/// Numbers the strongly connected components, and gives each vertex's. An edge never leads to a
/// component with a higher number.
std::vector<std::uint32_t> strong_components(const PackedDigraph& edges);
std::vector<std::uint32_t> strong_components(const Digraph& edges);

/// One shortest cycle through the lowest vertex of each component that has any, starting there.
std::vector<std::vector<std::uint32_t>> find_cycles(const Digraph& graph,
                                                    const std::vector<std::uint32_t>& components);

/// Puts each vertex after those that it points to, and otherwise the lowest first. The graph must
/// have no cycle.
std::vector<std::uint32_t> dependencies_first(const Digraph& graph);

}  // namespace gsg::compiler
