#include "compiler/check/digraph.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "compiler/model/type.hpp"

namespace gsg::compiler::checking {
namespace {

/// Tarjan's algorithm, with its call stack made explicit.
class ComponentFinder {
 public:
  explicit ComponentFinder(const Digraph& graph)
      : graph_(&graph),
        arrival_(graph.size(), none),
        lowest_(graph.size(), none),
        components_(graph.size(), none) {}

  std::vector<std::uint32_t> run() {
    for (std::uint32_t root = 0; root < graph_->size(); ++root) {
      if (arrival_[root] == none) {
        enter(root);
      }
      while (!path_.empty()) {
        advance();
      }
    }
    return std::move(components_);
  }

 private:
  struct Visit {
    std::uint32_t vertex = 0;
    std::uint32_t next_edge = 0;
  };

  void enter(std::uint32_t vertex) {
    arrival_[vertex] = lowest_[vertex] = arrivals_++;
    unassigned_.push_back(vertex);
    path_.push_back({vertex});
  }

  void advance() {
    const std::uint32_t vertex = path_.back().vertex;
    const std::vector<std::uint32_t>& edges = (*graph_)[vertex];
    if (path_.back().next_edge == edges.size()) {
      leave(vertex);
      return;
    }
    const std::uint32_t target = edges[path_.back().next_edge++];
    if (arrival_[target] == none) {
      enter(target);
    } else if (components_[target] == none) {
      lowest_[vertex] = std::min(lowest_[vertex], arrival_[target]);
    }
  }

  void leave(std::uint32_t vertex) {
    path_.pop_back();
    if (lowest_[vertex] != arrival_[vertex]) {
      std::uint32_t& parent = lowest_[path_.back().vertex];
      parent = std::min(parent, lowest_[vertex]);
      return;
    }
    while (components_[vertex] == none) {
      components_[unassigned_.back()] = vertex;
      unassigned_.pop_back();
    }
  }

  const Digraph* graph_;
  std::vector<std::uint32_t> arrival_;
  std::vector<std::uint32_t> lowest_;
  std::vector<std::uint32_t> components_;
  std::vector<std::uint32_t> unassigned_;
  std::vector<Visit> path_;
  std::uint32_t arrivals_ = 0;
};

/// Searches breadth first within the component of `start`, whose part of `came_from` is unused.
std::vector<std::uint32_t> shortest_cycle(const Digraph& graph,
                                          const std::vector<std::uint32_t>& components,
                                          std::uint32_t start,
                                          std::vector<std::uint32_t>& came_from) {
  std::vector<std::uint32_t> reached{start};
  for (std::size_t next = 0; next < reached.size() && came_from[start] == none; ++next) {
    const std::uint32_t vertex = reached[next];
    for (const std::uint32_t target : graph[vertex]) {
      if (components[target] == components[start] && came_from[target] == none) {
        came_from[target] = vertex;
        reached.push_back(target);
      }
    }
  }
  if (came_from[start] == none) {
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

std::vector<std::uint32_t> strong_components(const Digraph& graph) {
  return ComponentFinder(graph).run();
}

std::vector<std::vector<std::uint32_t>> find_cycles(const Digraph& graph,
                                                    const std::vector<std::uint32_t>& components) {
  std::vector<std::vector<std::uint32_t>> cycles;
  std::vector<bool> searched(graph.size());
  std::vector<std::uint32_t> came_from(graph.size(), none);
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

}  // namespace gsg::compiler::checking
