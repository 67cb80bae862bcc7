#pragma once

// What it costs to build native code.

#include <cstdint>
#include <string>
#include <vector>

#include "bench/compile_scaling.hpp"

namespace gsg::bench {

struct NativeCost {
  std::string name;
  std::uint32_t instructions = 0;
  /// The CPU time of the C++ compiler and linker.
  double seconds = 0;
  /// Of the shared library, less that of a graph that does nothing.
  std::uintmax_t bytes = 0;
};

/// Builds the graph at two sizes, of which one is ten times the other.
std::vector<NativeCost> measure_native_costs(const ScalingGraph& graph);

}  // namespace gsg::bench
