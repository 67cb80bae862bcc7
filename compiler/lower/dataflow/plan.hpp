#pragma once

// The work that evaluating a dataflow graph consists of, and what each piece depends on.

#include <cstdint>
#include <vector>

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::dataflow {

/// Something that can change between evaluations. They are numbered in this order: the variables,
/// the Previous nodes, the clock (`time` and `dt`), and the results of each effect.
using SourceId = std::uint32_t;
using JobId = std::uint32_t;

enum class JobKind : std::uint8_t {
  Compute,
  /// It can fault and may not be needed, or is in the body of an Each, so whatever needs it
  /// computes it. It emits nothing, and is only here to pass changes on.
  OnDemand,
  /// A host node or Random node.
  Effect,
  Output,
  /// Computes what a Previous node is to remember.
  Feedback,
};

struct Job {
  JobKind kind = JobKind::Compute;
  ExpressionId expression = none;
  /// Which of the effects, outputs or Previous nodes it is.
  std::uint32_t index = none;
  std::uint32_t cost = 0;
  /// What it reads directly. Those jobs come before it.
  std::vector<JobId> operands;
  std::vector<SourceId> sources;
};

struct DataflowPlan {
  std::vector<Job> jobs;
  /// The Previous expressions that are read.
  std::vector<ExpressionId> previous;
  SourceId first_previous = 0;
  SourceId clock = 0;
  /// By expression: whether the graph reads it.
  std::vector<bool> is_live;

  SourceId source_of_effect(std::uint32_t effect) const { return clock + 1 + effect; }
};

DataflowPlan plan_graph(const CheckedProgram& checked, const Graph& graph);

}  // namespace gsg::compiler::dataflow
