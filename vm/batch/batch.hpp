#pragma once

// What a batch holds, and how one of its instances is lent to the rest of the VM.

#include <algorithm>
#include <cstdint>
#include <span>

#include "vm/batch/plan.hpp"
#include "vm/batch/sleep.hpp"

namespace gsg::vm::batch {

struct alignas(cache_line_bytes) Block {
  Mask used;
  Mask running;
  /// The lanes whose columns are up to date. A lane stays in its row after it has been lent, until
  /// the plan next runs.
  Mask in_columns;
  // Of those, where each one's schedule is, unless it is empty; see schedules.hpp.
  Mask has_lone_timer;
  Mask has_schedule_in_row;
  /// Those that have a wait for the next tick.
  Mask awaits_tick;
  /// Roughly the processor cycles that the plan has lately saved here, less what it has cost.
  std::int64_t credit;
  /// For this many more ticks, its instances run one at a time because the plan was losing.
  std::uint32_t resting_ticks;
  std::uint32_t planned_ticks;
  bool is_busy;
  /// A running instance may have upkeep to do, which the plan knows nothing of.
  bool needs_upkeep;
  Sleep sleep;
};

inline constexpr std::size_t segments_per_group = 16;

/// The memory that a thread needs to run a block.
struct alignas(cache_line_bytes) Worker {
  std::uint8_t* row;
  std::uint8_t* scratch_columns;
  /// For each segment, the lanes that have been sent to it.
  Mask* waiting;
  /// For each group of segments, false if none of them has lanes.
  bool* has_waiting;
  /// For each number of an answer, the lanes for which it holds, if it has been worked out yet.
  Mask* answers;
  bool* has_answer;
  bool is_busy;
};

}  // namespace gsg::vm::batch

struct gsg_batch {
  const gsg_program* program;
  gsg_batch_options options;
  /// All that the batch points to, and the batch itself.
  gsg::vm::batch::Arena arena;
  gsg::vm::batch::BatchPlan plan;
  std::span<gsg::vm::batch::Block> blocks;
  std::span<gsg::vm::batch::Worker> workers;
  std::uint8_t* columns;
  /// Null unless the plan's columns have rows.
  std::uint8_t* rows;
  std::uint32_t count;
  std::uint32_t end;
  /// Every index below this is in use.
  std::uint32_t first_free;

  std::uint8_t* columns_of(std::uint32_t block) const {
    return columns + block * plan.columns.block_bytes;
  }

  std::uint8_t* row_of(std::uint32_t index) const {
    return rows + index * program->info.instance_bytes;
  }
};

namespace gsg::vm::batch {

/// The cycles that it takes to move an instance to its row and back.
inline std::int64_t cost_of_lending(const Columns& columns) {
  return 30 + std::int64_t{4} * columns.lasting.size();
}

void put_lone_timer_in_row(const gsg_batch& batch, std::uint32_t index);

/// Brings a row up to date from the columns of an instance that is in them.
GSG_INLINE void fill_row(const gsg_batch& batch, std::uint32_t index, std::uint8_t* row) {
  const std::uint32_t block = index / block_lanes;
  batch.plan.columns.lasting.copy_to_row(batch.columns_of(block), index % block_lanes, row);
  if (batch.blocks[block].has_lone_timer.has(index % block_lanes)) {
    put_lone_timer_in_row(batch, index);
  }
}

GSG_INLINE void* user_of(const gsg_batch& batch, std::uint32_t index) {
  const std::uintptr_t user =
      reinterpret_cast<std::uintptr_t>(batch.options.users) + index * batch.options.user_stride;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be an index, with no array behind it.
  return reinterpret_cast<void*>(user);
}

/// Makes the instance whole. It is good until `take_back`, which must follow.
GSG_INLINE gsg_instance lend(gsg_batch& batch, const Worker& worker, std::uint32_t index) {
  const Columns& columns = batch.plan.columns;
  Block& block = batch.blocks[index / block_lanes];
  const std::uint32_t lane = index % block_lanes;
  gsg_instance instance{batch.program, worker.row, user_of(batch, index)};
  if (columns.has_rows) {
    instance.memory = batch.row_of(index);
    if (!block.in_columns.has(lane)) {
      return instance;
    }
    block.in_columns.remove(lane);
    block.credit -= cost_of_lending(columns);
  }
  fill_row(batch, index, memory_of(instance));
  return instance;
}

GSG_INLINE void note_status(Block& block, std::uint32_t lane, const gsg_instance& instance) {
  if (block.running.has(lane) != (memory_of(instance)[header::status] == GSG_INSTANCE_RUNNING)) {
    block.running.words[lane / 64] ^= Mask::bit(lane);
  }
}

GSG_INLINE void take_back(gsg_batch& batch, const gsg_instance& instance, std::uint32_t index) {
  const std::uint32_t lane = index % block_lanes;
  note_status(batch.blocks[index / block_lanes], lane, instance);
  if (!batch.plan.columns.has_rows) {
    batch.plan.columns.lasting.copy_from_row(batch.columns_of(index / block_lanes), lane,
                                             memory_of(instance));
  }
}

/// Four bytes of an instance's lasting memory, from wherever they are.
inline std::uint32_t word_of(const gsg_batch& batch, std::uint32_t index, std::uint32_t offset) {
  const Home home = batch.plan.columns.home(offset);
  const std::size_t lane = index % block_lanes;
  if (home.width == 0 || !batch.blocks[index / block_lanes].in_columns.has(index % block_lanes)) {
    return load<std::uint32_t>(batch.row_of(index) + offset);
  }
  const std::uint8_t* column = Frame{{batch.columns_of(index / block_lanes)}}[home.column];
  return load<std::uint32_t>(column + lane * home.width + offset % home.width);
}

/// Brings a block's clocks up to date. It must come before anything reads one, or changes a lane.
GSG_INLINE void wake(const gsg_batch& batch, std::uint32_t block) {
  Sleep& sleep = batch.blocks[block].sleep;
  sleep.quiet_ticks = 0;
  if (sleep.is_asleep) [[unlikely]] {
    end_sleep(batch, block);
  }
}

GSG_INLINE bool is_busy(const gsg_batch& batch) {
  bool is_any_busy = false;
  for (const Worker& worker : batch.workers) {
    is_any_busy |= worker.is_busy;
  }
  return is_any_busy;
}

GSG_INLINE bool contains(const gsg_batch& batch, std::uint32_t index) {
  return index < batch.end && batch.blocks[index / block_lanes].used.has(index % block_lanes);
}

GSG_INLINE gsg_status check_instance(const gsg_batch& batch, std::uint32_t index) {
  if (is_busy(batch)) {
    return GSG_ERROR_BUSY;
  }
  return contains(batch, index) ? GSG_OK : GSG_ERROR_INDEX;
}

/// The part of a range of indices that is in one block.
struct Stretch {
  std::uint32_t block;
  std::uint32_t first_lane;
  std::uint32_t end_lane;

  std::uint32_t index_of(std::uint32_t lane) const { return block * block_lanes + lane; }
  Mask lanes() const { return Mask::between(first_lane, end_lane); }
};

template <typename Visit>
GSG_INLINE void for_each_stretch(std::uint32_t first, std::uint32_t count, Visit visit) {
  for (const std::uint32_t end = first + count; first < end;) {
    const std::uint32_t lane = first % block_lanes;
    const std::uint32_t length = std::min(block_lanes - lane, end - first);
    visit(Stretch{first / block_lanes, lane, lane + length});
    first += length;
  }
}

/// Looks only at the range's own blocks, as other threads may be running the rest.
inline gsg_status check_range(const gsg_batch& batch, std::uint32_t first, std::uint32_t count) {
  if (std::uint64_t{first} + count > batch.options.capacity) {
    return GSG_ERROR_INDEX;
  }
  bool is_any_busy = false;
  for_each_stretch(first, count, [&](const Stretch& stretch) {
    is_any_busy = is_any_busy || batch.blocks[stretch.block].is_busy;
  });
  return is_any_busy ? GSG_ERROR_BUSY : GSG_OK;
}

/// Marks a worker and a block as busy for as long as it lasts.
class Occupation {
 public:
  Occupation(Worker& worker, Block& block) : worker_(worker), block_(block) {
    worker_.is_busy = block_.is_busy = true;
  }
  ~Occupation() { worker_.is_busy = block_.is_busy = false; }
  Occupation(const Occupation&) = delete;
  Occupation& operator=(const Occupation&) = delete;

 private:
  Worker& worker_;
  Block& block_;
};

/// Calls `run(stretch)` for each block of a range; it returns whether an instance faulted.
template <typename Run>
gsg_status run_blocks(gsg_batch& batch, Worker& worker, std::uint32_t first, std::uint32_t count,
                      Run run) {
  bool has_faulted = false;
  for_each_stretch(first, count, [&](const Stretch& stretch) {
    const Occupation occupation(worker, batch.blocks[stretch.block]);
    has_faulted = run(stretch) || has_faulted;
  });
  return has_faulted ? GSG_ERROR_FAULT : GSG_OK;
}

/// Lends each of a block's lanes to `run`. Returns whether that gave GSG_ERROR_FAULT for any.
template <typename Run>
GSG_INLINE bool run_each(gsg_batch& batch, const Worker& worker, std::uint32_t block,
                         const Mask& lanes, Run run) {
  bool has_faulted = false;
  // A block that runs without the plan has nothing to copy, and should cost no more than a loop.
  if (Block& whole = batch.blocks[block]; !(lanes & whole.in_columns).any()) {
    gsg_instance instance{batch.program};
    lanes.for_each([&](std::uint32_t lane) {
      instance.memory = batch.row_of(block * block_lanes + lane);
      instance.user = user_of(batch, block * block_lanes + lane);
      has_faulted |= run(instance, lane) == GSG_ERROR_FAULT;
      note_status(whole, lane, instance);
    });
    return has_faulted;
  }
  lanes.for_each([&](std::uint32_t lane) {
    const gsg_instance instance = lend(batch, worker, block * block_lanes + lane);
    has_faulted = run(instance, lane) == GSG_ERROR_FAULT || has_faulted;
    take_back(batch, instance, block * block_lanes + lane);
  });
  return has_faulted;
}

}  // namespace gsg::vm::batch
