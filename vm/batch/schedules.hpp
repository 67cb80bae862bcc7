#pragma once

// The schedules of a block's lanes. Columns show the first deadline of each, so one test finds the
// lanes that are due.
//
// Most instances wait for one timer at a time. Such a lone timer is only in the columns, where
// kernels set and serve it. Any other schedule stays in its lane's row and is changed there, by the
// interpreter's own functions, while the rest of the lane stays in the columns.

#include "vm/batch/lane_writer.hpp"

namespace gsg::vm::batch {

class BlockSchedules {
 public:
  BlockSchedules(const gsg_batch& batch, std::uint32_t block, const Frame& frame)
      : batch_(batch),
        kernels_(*batch.plan.kernels),
        columns_(batch.plan.columns.deadlines),
        block_(batch.blocks[block]),
        first_index_(block * block_lanes),
        frame_(frame) {}

  /// Shows a lane's first deadline in the columns, and moves it there if it is a lone timer.
  void take_from_row(std::uint32_t lane) const;

  /// Makes the waits for the next tick due.
  void begin_tick(const Mask& lanes) const;

  /// Runs a step for which `uses_schedule` holds. NextDeadline is only for lanes whose first
  /// deadline is a timer that is due.
  void run(const KernelCall& step, LaneWriter& writer) const;

 private:
  void set_timer(const KernelCall& step, LaneWriter& writer) const;
  void stop_timer(std::uint32_t timer, const Mask& lanes) const;
  void serve(const KernelCall& step, LaneWriter& writer) const;
  /// Those of the lanes whose word in a column has these bits.
  Mask lanes_holding(ColumnId column, std::uint32_t bits, const Mask& lanes) const;
  /// Calls `change(instance, lane)` with each lane's whole schedule, and its `now`, in its row.
  template <typename Change>
  void change_in_rows(const Mask& lanes, ColumnId now, Change change) const;

  const gsg_batch& batch_;
  const KernelSet& kernels_;
  const DeadlineColumns& columns_;
  Block& block_;
  std::uint32_t first_index_;
  const Frame& frame_;
};

}  // namespace gsg::vm::batch
