#pragma once

// Groups jobs into clusters, each of which has one dirty bit and is recomputed as a whole.

#include <cstdint>
#include <vector>

#include "compiler/lower/dataflow/plan.hpp"

namespace gsg::compiler::dataflow {

using ClusterId = std::uint32_t;

struct Cluster {
  /// In the order of the plan. At most one is an effect.
  std::vector<JobId> jobs;
  /// The other clusters that read its jobs, in order. They all come later.
  std::vector<ClusterId> readers;
};

struct Clustering {
  /// In an order in which they can run, which keeps the order of the effects.
  std::vector<Cluster> clusters;
  std::vector<ClusterId> cluster_of_job;
};

Clustering find_clusters(const DataflowPlan& plan);

}  // namespace gsg::compiler::dataflow
