#pragma once

#include "vm/batch/batch.hpp"

namespace gsg::vm::batch {

/// A tick, or an evaluation: that runs the same code with a `dt` of 0, but is not a next tick.
struct Advance {
  double dt;
  bool is_tick;
  /// That of the StandardFloatScope in which the blocks run.
  FloatMode game_mode;
};

/// Runs the plan for some running lanes of a block that is awake, and updates the block's credit
/// and its count of quiet ticks. Returns whether any faulted.
bool run_plan(gsg_batch& batch, Worker& worker, std::uint32_t block, const Mask& lanes,
              Advance advance);

}  // namespace gsg::vm::batch
