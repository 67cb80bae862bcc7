#include "compiler/base/digraph.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

#include "schema/format/format.hpp"

namespace gsg::compiler {
namespace {

/// Searches breadth first within the component of `start`, whose part of `came_from` is unused.
std::vector<std::uint32_t> shortest_cycle(const Digraph& graph,
                                          const std::vector<std::uint32_t>& components,
                                          std::uint32_t start,
                                          std::vector<std::uint32_t>& came_from) {
  std::vector<std::uint32_t> reached{start};
  for (std::size_t next = 0; next < reached.size() && came_from[start] == schema::none; ++next) {
    const std::uint32_t vertex = reached[next];
    for (const std::uint32_t target : graph[vertex]) {
      if (components[target] == components[start] && came_from[target] == schema::none) {
        came_from[target] = vertex;
        reached.push_back(target);
      }
    }
  }
  if (came_from[start] == schema::none) {
    return {};
  }
  std::vector<std::uint32_t> cycle{came_from[start]};
  while (cycle.back() != start) {
    cycle.push_back(came_from[cycle.back()]);
  }
  std::ranges::reverse(cycle);
  return cycle;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> find_cycles(const Digraph& graph,
                                                    const std::vector<std::uint32_t>& components) {
  std::vector<std::vector<std::uint32_t>> cycles;
  std::vector<bool> searched(graph.size());
  std::vector<std::uint32_t> came_from(graph.size(), schema::none);
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    if (searched[components[vertex]]) {
      continue;
    }
    searched[components[vertex]] = true;
    std::vector<std::uint32_t> cycle = shortest_cycle(graph, components, vertex, came_from);
    if (!cycle.empty()) {
      cycles.push_back(std::move(cycle));
    }
  }
  return cycles;
}

std::vector<std::uint32_t> dependencies_first(const Digraph& graph) {
  Digraph dependents(graph.size());
  std::vector<std::size_t> awaited(graph.size());
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> ready;
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    awaited[vertex] = graph[vertex].size();
    if (graph[vertex].empty()) {
      ready.push(vertex);
    }
    for (const std::uint32_t target : graph[vertex]) {
      dependents[target].push_back(vertex);
    }
  }
  std::vector<std::uint32_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const std::uint32_t dependent : dependents[order.back()]) {
      if (--awaited[dependent] == 0) {
        ready.push(dependent);
      }
    }
  }
  return order;
}

PackedDigraph reversed(const PackedDigraph& graph) {
  PackedDigraph result{std::vector<std::uint32_t>(graph.size()),
                       std::vector<std::uint32_t>(graph.targets.size())};
  for (const std::uint32_t target : graph.targets) {
    ++result.ends[target];
  }
  // Each end begins at its vertex's start, and moves on as the vertex is filled.
  std::exclusive_scan(result.ends.begin(), result.ends.end(), result.ends.begin(), 0U);
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    for (const std::uint32_t target : graph[vertex]) {
      result.targets[result.ends[target]++] = vertex;
    }
  }
  return result;
}

}  // namespace gsg::compiler
