#pragma once

#include "vm/batch/batch.hpp"

namespace gsg::vm::batch {

/// Runs kernels that write, for one set of a block's lanes, in the quickest way for their number.
class LaneWriter {
 public:
  /// The columns of a lane that is unused or in its row may be overwritten, and so may all of a
  /// spare column.
  GSG_INLINE LaneWriter(const KernelSet& kernels, const Block& block, const Frame& frame,
                        const Mask& lanes, std::uint32_t count, std::uint64_t spare_columns)
      : kernels_(kernels),
        frame_(frame),
        lanes_(lanes),
        is_few_(count <= kernels.most_listed),
        spare_columns_(spare_columns),
        is_all_(!is_few_ && !((block.used & block.in_columns) - lanes).any()) {
    list_.count = 0;
  }

  GSG_INLINE void write(const Kernel& kernel, const KernelCall& step) {
    if (is_few_ || kernel.masked == nullptr) {
      if (!has_listed()) {
        kernels_.list(lanes_, list_);
      }
      kernel.listed(step, frame_, list_);
    } else if ((is_all_ || (scratch_bit(step.operands[0]) & spare_columns_) != 0) &&
               kernel.all != nullptr) {
      kernel.all(step, frame_);
    } else {
      kernel.masked(step, frame_, lanes_);
    }
  }

  GSG_INLINE void write(const KernelCall& step) { write(kernels_[step], step); }

  const Mask& lanes() const { return lanes_; }
  bool has_listed() const { return list_.count != 0; }

 private:
  const KernelSet& kernels_;
  const Frame& frame_;
  const Mask& lanes_;
  bool is_few_;
  std::uint64_t spare_columns_;
  bool is_all_;
  LaneList list_;
};

}  // namespace gsg::vm::batch
