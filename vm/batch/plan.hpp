#pragma once

// A plan runs the tick for a block of instances. It is a list of segments, each of which runs at
// most once, for all of the lanes that earlier segments have sent to it.

#include <cstdint>
#include <span>

#include "vm/batch/columns.hpp"
#include "vm/batch/footprints.hpp"

namespace gsg::vm::batch {

/// Steps that write, and then a way on. `way`, `last`, `next` and `other` are as in a Point, but
/// name segments; Way::Write just goes on to `next`.
struct Segment {
  std::uint32_t first_step;
  std::uint32_t step_count;
  Way way;
  /// It changes nothing that lasts, and does not depend on the time.
  bool is_quiet;
  KernelCall last;
  std::uint32_t next;
  std::uint32_t other;
  /// Of a Test. Tests with the same number have the same answer, so only the first is done.
  std::uint32_t answer;
  /// How many tests have that number, from this one on.
  std::uint32_t askers;
  /// A step that works out an operand of the test, such as the time in a state, for every lane. Its
  /// number is none if there is no such step, and otherwise tells equal results like `answer`.
  std::uint32_t lead_number;
  KernelCall lead;
  /// The scratch columns in which no lane that is waiting for a later segment has a value to keep.
  std::uint64_t spare_columns;
};

struct BatchPlan {
  /// Null if there is no plan, and instances are run one at a time.
  const KernelSet* kernels = nullptr;
  Columns columns;
  /// The first is the start, the last is the end, and each leads only to later ones.
  std::span<Segment> segments;
  std::span<KernelCall> steps;
  std::span<std::uint32_t> cases;
  std::span<Callers> callers;
  std::uint32_t answer_count = 0;
  /// What the count of passes starts at.
  std::uint32_t first_passes = 0;
  /// For each event. Empty if the columns have rows.
  std::span<Footprint> footprints;
};

/// The plan is in `arena`. False if memory ran out.
bool make_plan(const gsg_program& program, const KernelSet& kernels, Arena& arena, BatchPlan& plan);

}  // namespace gsg::vm::batch
