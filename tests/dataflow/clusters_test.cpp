#include "compiler/lower/dataflow/clusters.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace gsg::compiler::dataflow {
namespace {

DataflowPlan plan_with_variables(std::uint32_t count) {
  return {.first_previous = count, .clock = count};
}

JobId add_job(DataflowPlan& plan, std::vector<JobId> operands, std::vector<SourceId> sources = {}) {
  plan.jobs.push_back({.cost = 1, .operands = std::move(operands), .sources = std::move(sources)});
  return static_cast<JobId>(plan.jobs.size() - 1);
}

JobId add_chain(DataflowPlan& plan, std::vector<SourceId> sources, std::uint32_t length) {
  JobId last = add_job(plan, {}, std::move(sources));
  for (std::uint32_t i = 1; i < length; ++i) {
    last = add_job(plan, {last});
  }
  return last;
}

/// The jobs that run when the cluster of one job is dirty.
std::size_t jobs_run_from(const Clustering& clustering, JobId job) {
  std::vector<bool> dirty(clustering.clusters.size());
  dirty[clustering.cluster_of_job[job]] = true;
  std::size_t count = 0;
  for (ClusterId id = 0; id < dirty.size(); ++id) {
    if (dirty[id]) {
      count += clustering.clusters[id].jobs.size();
      for (const ClusterId reader : clustering.clusters[id].readers) {
        dirty[reader] = true;
      }
    }
  }
  return count;
}

/// Jobs that mostly read their neighbours, with effects and readers of the clock among them.
DataflowPlan random_plan(std::mt19937& random) {
  const auto below = [&](std::uint32_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
  };
  DataflowPlan plan = plan_with_variables(1 + below(300));
  std::uint32_t effects = 0;
  add_job(plan, {});
  for (JobId id = 1; id < 600; ++id) {
    Job job{.cost = below(40)};
    for (std::uint32_t reads = 1 + below(3); reads > 0; --reads) {
      const JobId operand = id - 1 - below(std::min(id, 30U));
      if (plan.jobs[operand].kind == JobKind::Effect) {
        job.sources.push_back(plan.source_of_effect(plan.jobs[operand].index));
      } else if (below(3) == 0) {
        job.sources.push_back(below(plan.source_of_effect(effects)));
      } else {
        job.operands.push_back(operand);
      }
    }
    if (below(60) == 0) {
      job.kind = JobKind::Effect;
      job.index = effects++;
    }
    plan.jobs.push_back(std::move(job));
  }
  return plan;
}

TEST(Clusters, SeparateChainsStayApartEvenIfAllReadOneVariable) {
  DataflowPlan plan = plan_with_variables(201);
  for (SourceId variable = 1; variable <= 200; ++variable) {
    add_chain(plan, {0, variable}, 100);
  }
  const Clustering clustering = find_clusters(plan);
  EXPECT_EQ(clustering.clusters.size(), 200U);
  EXPECT_EQ(jobs_run_from(clustering, 0), 100U);
}

TEST(Clusters, DenseLayersBecomeOneCluster) {
  constexpr std::uint32_t width = 50;
  DataflowPlan plan = plan_with_variables(width);
  for (SourceId variable = 0; variable < width; ++variable) {
    add_job(plan, {}, {variable});
  }
  for (JobId above = 0; above < 20 * width; ++above) {
    add_job(plan, {above, above / width * width + above * 7 % 47});
  }
  EXPECT_EQ(find_clusters(plan).clusters.size(), 1U);
}

TEST(Clusters, OneChangeToATreeOfSumsRunsLittleOfIt) {
  constexpr std::uint32_t leaves = 4096;
  DataflowPlan plan = plan_with_variables(leaves);
  for (SourceId variable = 0; variable < leaves; ++variable) {
    add_job(plan, {}, {variable});
  }
  for (JobId left = 0; left + 1 < plan.jobs.size(); left += 2) {
    add_job(plan, {left, left + 1});
  }
  EXPECT_LT(jobs_run_from(find_clusters(plan), 0), 200U);
}

TEST(Clusters, EveryJobComesAfterWhatItReadsAndEffectsKeepTheirOrder) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    const DataflowPlan plan = random_plan(random);
    const std::vector<ClusterId> cluster_of = find_clusters(plan).cluster_of_job;
    std::vector<ClusterId> of_effects;
    for (JobId id = 0; id < plan.jobs.size(); ++id) {
      const Job& job = plan.jobs[id];
      for (const JobId operand : job.operands) {
        ASSERT_LE(cluster_of[operand], cluster_of[id]);
      }
      for (const SourceId source : job.sources) {
        ASSERT_TRUE(source <= plan.clock || of_effects[source - plan.clock - 1] < cluster_of[id]);
      }
      if (job.kind == JobKind::Effect) {
        ASSERT_TRUE(of_effects.empty() || of_effects.back() < cluster_of[id]);
        of_effects.push_back(cluster_of[id]);
      }
    }
  }
}

}  // namespace
}  // namespace gsg::compiler::dataflow
