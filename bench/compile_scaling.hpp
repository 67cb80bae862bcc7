#pragma once

// How the compiler's time and memory grow with the size of a graph.

#include <string>
#include <vector>

namespace gsg::bench {

inline constexpr int small_node_count = 10'000;
inline constexpr int large_node_count = 100'000;

struct ScalingGraph {
  std::string name;
  /// Its YAML with that many nodes or states.
  std::string (*text)(int count) = nullptr;
};

/// One for each topology. They are in workloads/large_graphs.cpp.
std::vector<ScalingGraph> scaling_graphs();

struct CompileCost {
  int nodes = 0;
  /// The least CPU time of any round.
  double seconds = 0;
  /// The most resident memory of any round, in millions of bytes.
  double peak_megabytes = 0;
};

struct Scaling {
  std::string name;
  CompileCost small;
  CompileCost large;
};

/// Each compilation is a run of `gsgc compile`, so it has a peak of its own. Throws if one fails.
Scaling measure_scaling(const ScalingGraph& graph, int rounds);

}  // namespace gsg::bench
