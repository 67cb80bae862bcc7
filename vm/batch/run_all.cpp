// The functions that run many instances, a block at a time.

#include "vm/batch/run_plan.hpp"
#include "vm/run/tick.hpp"

using namespace gsg;
using namespace gsg::vm;
using namespace gsg::vm::batch;

namespace {

/// With fewer lanes than this, setting up the plan takes longer than running them.
constexpr std::uint32_t fewest_planned_lanes = 12;

// A block that has lost this many cycles a lane to the plan runs without it for a while, and then
// tries again. Old gains count for only so much, so that it soon notices a change.
constexpr std::int64_t most_debt = 80;
constexpr std::int64_t most_credit = 200'000;
constexpr std::uint32_t ticks_of_rest = 100;

bool runs_the_tick(const gsg_batch& batch, Advance advance) {
  const fb::Entries& entries = batch.program->file.entries;
  return advance.is_tick || entries.evaluate() == entries.tick();
}

bool should_run_plan(const gsg_batch& batch, Block& block, const Mask& lanes, Advance advance) {
  if (batch.plan.kernels == nullptr || !runs_the_tick(batch, advance) ||
      lanes.count() < fewest_planned_lanes) {
    return false;
  }
  if (block.resting_ticks > 0) {
    --block.resting_ticks;
    block.credit = 0;
    return false;
  }
  block.credit = std::min(block.credit, most_credit);
  if (block.credit < -most_debt * lanes.count()) {
    block.resting_ticks = ticks_of_rest;
  }
  return block.resting_ticks == 0;
}

GSG_INLINE gsg_status advance_alone(const gsg_instance& instance, Advance advance) {
  if (advance.is_tick) [[likely]] {
    return tick_among_many(instance, advance.dt, advance.game_mode);
  }
  const GameFloatScope floats(advance.game_mode);
  return gsg_evaluate(&instance);
}

/// Returns whether an instance faulted.
bool advance_stretch(gsg_batch& batch, Worker& worker, const Stretch& stretch, Advance advance) {
  Block& block = batch.blocks[stretch.block];
  const Mask lanes = block.running & stretch.lanes();
  const bool is_whole_block = !(block.running - lanes).any();
  if (block.sleep.is_asleep) {
    if (is_whole_block && runs_the_tick(batch, advance) && sleep_through(block.sleep, advance.dt)) {
      return false;
    }
    wake(batch, stretch.block);
  }
  if (block.needs_upkeep || !should_run_plan(batch, block, lanes, advance)) {
    block.needs_upkeep &= !is_whole_block;
    return run_each(batch, worker, stretch.block, lanes, [&](auto& instance, std::uint32_t) {
      return advance_alone(instance, advance);
    });
  }
  const bool has_faulted = run_plan(batch, worker, stretch.block, lanes, advance);
  if (is_whole_block) {
    try_to_sleep(batch, stretch.block);
  }
  return has_faulted;
}

gsg_status advance_range(gsg_batch& batch, std::uint32_t worker_index, std::uint32_t first,
                         std::uint32_t count, Advance advance) {
  if (worker_index >= batch.workers.size()) {
    return GSG_ERROR_INDEX;
  }
  Worker& worker = batch.workers[worker_index];
  const gsg_status status = worker.is_busy ? GSG_ERROR_BUSY : check_range(batch, first, count);
  if (status != GSG_OK) {
    return status;
  }
  const StandardFloatScope floats;
  advance.dt = StandardFloatScope::pin(advance.dt);
  advance.game_mode = floats.game_mode();
  if (!is_valid_dt(advance.dt)) {
    return GSG_ERROR_RANGE;
  }
  if (!advance.is_tick && batch.program->file.entries.evaluate() == none) {
    return GSG_OK;
  }
  return run_blocks(batch, worker, first, count, [&](const Stretch& stretch) {
    return advance_stretch(batch, worker, stretch, advance);
  });
}

}  // namespace

gsg_status gsg_batch_start_all(gsg_batch* batch, uint32_t graph) {
  if (is_busy(*batch)) {
    return GSG_ERROR_BUSY;
  }
  if (graph >= batch->program->file.graphs.size()) {
    return GSG_ERROR_INDEX;
  }
  Worker& worker = batch->workers[0];
  return run_blocks(*batch, worker, 0, batch->end, [&](const Stretch& stretch) {
    wake(*batch, stretch.block);
    const Block& block = batch->blocks[stretch.block];
    return run_each(*batch, worker, stretch.block, block.used - block.running,
                    [&](auto& instance, std::uint32_t) {
                      const bool is_new = gsg_get_status(&instance) == GSG_INSTANCE_NEW;
                      return is_new ? gsg_start(&instance, graph) : GSG_OK;
                    });
  });
}

gsg_status gsg_batch_tick(gsg_batch* batch, double dt) {
  return is_busy(*batch) ? GSG_ERROR_BUSY : advance_range(*batch, 0, 0, batch->end, {dt, true});
}

gsg_status gsg_batch_evaluate(gsg_batch* batch) {
  return is_busy(*batch) ? GSG_ERROR_BUSY : advance_range(*batch, 0, 0, batch->end, {0, false});
}

gsg_status gsg_batch_tick_range(gsg_batch* batch, uint32_t worker, uint32_t first, uint32_t count,
                                double dt) {
  return advance_range(*batch, worker, first, count, {dt, true});
}

gsg_status gsg_batch_evaluate_range(gsg_batch* batch, uint32_t worker, uint32_t first,
                                    uint32_t count) {
  return advance_range(*batch, worker, first, count, {0, false});
}

uint32_t gsg_batch_count_asleep(const gsg_batch* batch) {
  std::uint32_t count = 0;
  for (const Block& block : batch->blocks) {
    count += block.sleep.is_asleep ? block.running.count() : 0;
  }
  return count;
}
