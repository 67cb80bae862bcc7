#include "compiler/lower/dataflow/clusters.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "compiler/lower/dataflow/source_set.hpp"

namespace gsg::compiler::dataflow {
namespace {

// The cost model counts instructions.

/// A cluster below this, with a single reader, is not worth a dirty bit and a cache of its own.
constexpr std::uint64_t max_absorbed_cost = 32;
/// Neighbours that cost no more than this together are as quick to run as to test.
constexpr std::uint64_t max_packed_cost = 12;
/// Testing a bit, and caching results and marking readers after a cluster has run.
constexpr double bit_test_cost = 2;
constexpr double bookkeeping_cost = 3;
/// How much faster an instruction runs in one long block, which the optimiser can reorder and in
/// which no branch is mispredicted.
constexpr double straight_line_speedup = 4;

struct ClusterFacts {
  SourceSet sources;
  std::uint64_t cost = 0;
  bool has_effect = false;
};

std::vector<SourceSet> sources_of_jobs(const DataflowPlan& plan) {
  std::vector<SourceSet> sets(plan.jobs.size());
  for (JobId id = 0; id < sets.size(); ++id) {
    const Job& job = plan.jobs[id];
    if (job.kind == JobKind::Effect) {
      sets[id] = SourceSet::of(plan.source_of_effect(job.index));
      continue;
    }
    for (const SourceId source : job.sources) {
      sets[id].add(SourceSet::of(source));
    }
    for (const JobId operand : job.operands) {
      sets[id].add(sets[operand]);
    }
    // What reads the clock runs every time, whatever else it reads.
    if (sets[id].highest() == plan.clock && sets[id] != SourceSet{}) {
      sets[id] = SourceSet::of(plan.clock);
    }
  }
  return sets;
}

/// Starts from a cluster for each set of sources, and merges where tracking doesn't pay. Each merge
/// names for every cluster its leader: itself, or the later cluster whose place they take.
class ClusterMerger {
 public:
  explicit ClusterMerger(const DataflowPlan& plan)
      : plan_(&plan), sources_(sources_of_jobs(plan)) {}

  Clustering run() && {
    group_by_sources();
    merge(absorbing_readers());
    merge(dense_components());
    merge(small_neighbours());
    return std::move(result_);
  }

 private:
  void group_by_sources() {
    // An effect has the set of its own results, and goes just before the jobs that read them.
    const auto key_of = [this](JobId job) {
      return std::pair(sources_[job], plan_->jobs[job].kind != JobKind::Effect);
    };
    std::map<std::pair<SourceSet, bool>, std::vector<JobId>> groups;
    for (JobId job = 0; job < sources_.size(); ++job) {
      groups[key_of(job)].push_back(job);
    }
    result_.cluster_of_job.resize(sources_.size());
    ClusterId count = 0;
    for (const auto& [key, jobs] : groups) {
      for (const JobId job : jobs) {
        result_.cluster_of_job[job] = count;
      }
      ++count;
    }
    describe_clusters(count);
  }

  void merge(const std::vector<ClusterId>& leaders) {
    std::vector<ClusterId> renumbered(leaders.size());
    ClusterId count = 0;
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      renumbered[id] = leaders[id] == id ? count++ : none;
    }
    if (count == leaders.size()) {
      return;
    }
    for (std::size_t id = leaders.size(); id-- > 0;) {
      renumbered[id] = renumbered[leaders[id]];
    }
    for (ClusterId& cluster : result_.cluster_of_job) {
      cluster = renumbered[cluster];
    }
    describe_clusters(count);
  }

  void describe_clusters(ClusterId count) {
    result_.clusters.assign(count, {});
    facts_.assign(count, {});
    for (JobId id = 0; id < sources_.size(); ++id) {
      const Job& job = plan_->jobs[id];
      const ClusterId own = result_.cluster_of_job[id];
      result_.clusters[own].jobs.push_back(id);
      facts_[own].sources.add(sources_[id]);
      facts_[own].cost += job.cost;
      facts_[own].has_effect = facts_[own].has_effect || job.kind == JobKind::Effect;
      for (const JobId operand : job.operands) {
        if (result_.cluster_of_job[operand] != own) {
          result_.clusters[result_.cluster_of_job[operand]].readers.push_back(own);
        }
      }
    }
    for (Cluster& cluster : result_.clusters) {
      std::ranges::sort(cluster.readers);
      cluster.readers.erase(std::unique(cluster.readers.begin(), cluster.readers.end()),
                            cluster.readers.end());
    }
  }

  std::vector<ClusterId> each_alone() const {
    std::vector<ClusterId> leaders(facts_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    return leaders;
  }

  std::vector<ClusterId> absorbing_readers() const {
    std::vector<ClusterId> leaders = each_alone();
    std::vector<std::uint64_t> absorbed(leaders.size());
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      const std::vector<ClusterId>& readers = result_.clusters[id].readers;
      const std::uint64_t cost = facts_[id].cost + absorbed[id];
      if (readers.size() == 1 && cost < max_absorbed_cost) {
        leaders[id] = readers.front();
        absorbed[readers.front()] += cost;
      }
    }
    return leaders;
  }

  /// Clusters can only join if the same effects come before them, and both or neither read the
  /// clock.
  bool can_join(ClusterId first, ClusterId second) const {
    const auto stage = [this](ClusterId id) {
      return std::max(facts_[id].sources.highest() + 1, plan_->clock);
    };
    return !facts_[first].has_effect && !facts_[second].has_effect && stage(first) == stage(second);
  }

  /// For each cluster, the last of those that it is connected to and can join.
  std::vector<ClusterId> connected_components() const {
    std::vector<ClusterId> leaders = each_alone();
    const auto find = [&](ClusterId id) {
      while (leaders[id] != id) {
        leaders[id] = leaders[leaders[id]];
        id = leaders[id];
      }
      return id;
    };
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      for (const ClusterId reader : result_.clusters[id].readers) {
        if (can_join(id, reader)) {
          const auto [earlier, later] = std::minmax({find(id), find(reader)});
          leaders[earlier] = later;
        }
      }
    }
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      leaders[id] = find(id);
    }
    return leaders;
  }

  /// Merges each component that is quicker to recompute whole than to track after one change.
  std::vector<ClusterId> dense_components() const {
    std::vector<ClusterId> leaders = connected_components();
    std::vector<ClusterFacts> wholes(leaders.size());
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      wholes[leaders[id]].sources.add(facts_[id].sources);
      wholes[leaders[id]].cost += facts_[id].cost;
    }
    std::vector<double> tracked(leaders.size());
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      const double all = std::max(wholes[leaders[id]].sources.estimated_size(), 1U);
      const double chance = facts_[id].sources.estimated_size() / all;
      // A bit is tested when any of the eight in its byte is set.
      tracked[leaders[id]] += chance * (static_cast<double>(facts_[id].cost) + bookkeeping_cost) +
                              std::min(8 * chance, 1.0) * bit_test_cost;
    }
    for (ClusterId id = 0; id < leaders.size(); ++id) {
      const ClusterId leader = leaders[id];
      if (tracked[leader] * straight_line_speedup < static_cast<double>(wholes[leader].cost)) {
        leaders[id] = id;
      }
    }
    return leaders;
  }

  std::vector<ClusterId> small_neighbours() const {
    std::vector<ClusterId> leaders = each_alone();
    std::uint64_t packed = 0;
    for (ClusterId id = 0; id + 1 < leaders.size(); ++id) {
      packed += facts_[id].cost;
      if (can_join(id, id + 1) && packed + facts_[id + 1].cost <= max_packed_cost) {
        leaders[id] = id + 1;
      } else {
        packed = 0;
      }
    }
    return leaders;
  }

  const DataflowPlan* plan_;
  std::vector<SourceSet> sources_;
  Clustering result_;
  std::vector<ClusterFacts> facts_;
};

}  // namespace

Clustering find_clusters(const DataflowPlan& plan) {
  return ClusterMerger(plan).run();
}

}  // namespace gsg::compiler::dataflow
