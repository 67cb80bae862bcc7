#include <algorithm>

#include "compiler/base/digraph.hpp"
#include "schema/format/format.hpp"

namespace gsg::compiler {
namespace {

/// Tarjan's algorithm, with its own stack so that a path may be of any length.
class ComponentSearch {
 public:
  explicit ComponentSearch(const PackedDigraph& edges)
      : edges_(&edges),
        order_(edges.size(), schema::none),
        lowest_(edges.size()),
        components_(edges.size(), schema::none) {}

  std::vector<std::uint32_t> run() {
    for (std::uint32_t root = 0; root < edges_->size(); ++root) {
      if (order_[root] == schema::none) {
        open(root);
      }
      while (!path_.empty()) {
        advance();
      }
    }
    return components_;
  }

 private:
  struct Visit {
    std::uint32_t vertex = 0;
    std::uint32_t next_edge = 0;
  };

  void open(std::uint32_t vertex) {
    order_[vertex] = lowest_[vertex] = opened_++;
    unplaced_.push_back(vertex);
    path_.push_back({vertex});
  }

  void advance() {
    const std::uint32_t vertex = path_.back().vertex;
    if (path_.back().next_edge == (*edges_)[vertex].size()) {
      close(vertex);
      return;
    }
    const std::uint32_t next = (*edges_)[vertex][path_.back().next_edge++];
    if (order_[next] == schema::none) {
      open(next);
    } else if (components_[next] == schema::none) {
      lowest_[vertex] = std::min(lowest_[vertex], order_[next]);
    }
  }

  void close(std::uint32_t vertex) {
    path_.pop_back();
    if (lowest_[vertex] != order_[vertex]) {
      std::uint32_t& parent = lowest_[path_.back().vertex];
      parent = std::min(parent, lowest_[vertex]);
      return;
    }
    while (components_[vertex] == schema::none) {
      components_[unplaced_.back()] = closed_;
      unplaced_.pop_back();
    }
    ++closed_;
  }

  const PackedDigraph* edges_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> lowest_;
  std::vector<std::uint32_t> components_;
  std::vector<std::uint32_t> unplaced_;
  std::vector<Visit> path_;
  std::uint32_t opened_ = 0;
  std::uint32_t closed_ = 0;
};

}  // namespace

std::vector<std::uint32_t> strong_components(const PackedDigraph& edges) {
  return ComponentSearch(edges).run();
}

std::vector<std::uint32_t> strong_components(const Digraph& edges) {
  PackedDigraph packed;
  for (const std::vector<std::uint32_t>& targets : edges) {
    packed.targets.insert(packed.targets.end(), targets.begin(), targets.end());
    packed.end_vertex();
  }
  return strong_components(packed);
}

}  // namespace gsg::compiler
