#include "vm/batch/sleep.hpp"

#include <algorithm>

#include "vm/batch/batch.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm::batch {
namespace {

/// Falling asleep and waking cost about as much as this many idle ticks.
constexpr std::uint32_t ticks_before_sleep = 16;

constexpr std::uint64_t fraction_mask = (std::uint64_t{1} << 52) - 1;

std::span<Cohort> cohorts_of(Sleep& sleep) {
  return {sleep.cohorts.data(), sleep.cohort_count};
}

/// Null if the clock belongs to none of them.
Cohort* find_cohort(Sleep& sleep, std::uint64_t clock) {
  constexpr std::uint64_t exponent_and_parity = ~fraction_mask | 1;
  for (Cohort& cohort : cohorts_of(sleep)) {
    if (((cohort.start ^ clock) & exponent_and_parity) == 0) {
      return &cohort;
    }
  }
  return nullptr;
}

/// False if the lane keeps its block awake.
bool enlist(Sleep& sleep, double clock, double wake_time) {
  const std::uint64_t start = bits_of(clock);
  if (start >= bits_of(schema::infinity<double>) || wake_time <= clock) {
    return false;
  }
  const std::uint64_t next_power_of_two = (start | fraction_mask) + 1;
  const std::uint64_t slack = std::min(bits_of(wake_time), next_power_of_two) - start;
  if (Cohort* cohort = find_cohort(sleep, start)) {
    cohort->slack = std::min(cohort->slack, slack);
    return true;
  }
  if (sleep.cohort_count == sleep.cohorts.size()) {
    return false;
  }
  sleep.cohorts[sleep.cohort_count++] = {clock, start, slack};
  return true;
}

std::uint8_t* double_of_lane(const gsg_batch& batch, std::uint32_t block, ColumnId column,
                             std::uint32_t lane) {
  return Frame{{batch.columns_of(block)}}[column] + lane * sizeof(double);
}

/// Calls `visit(lane, address)` for the clock of each running lane, if the program has a clock.
template <typename Visit>
void for_each_clock(const gsg_batch& batch, std::uint32_t block, Visit visit) {
  if (const std::uint32_t offset = batch.program->file.layout.clock(); offset != 0) {
    const ColumnId clocks = batch.plan.columns.home(offset).column;
    batch.blocks[block].running.for_each(
        [&](std::uint32_t lane) { visit(lane, double_of_lane(batch, block, clocks, lane)); });
  }
}

}  // namespace

void try_to_sleep(const gsg_batch& batch, std::uint32_t block) {
  Sleep& sleep = batch.blocks[block].sleep;
  if (sleep.quiet_ticks < ticks_before_sleep) {
    return;
  }
  sleep.quiet_ticks = 0;
  sleep.cohort_count = 0;
  sleep.is_asleep = true;
  const ColumnId wake_times = batch.plan.columns.deadlines.wake;
  for_each_clock(batch, block, [&](std::uint32_t lane, const std::uint8_t* clock) {
    const double wake_time = wake_times == none
                                 ? schema::infinity<double>
                                 : load<double>(double_of_lane(batch, block, wake_times, lane));
    sleep.is_asleep = sleep.is_asleep && enlist(sleep, load<double>(clock), wake_time);
  });
}

bool sleep_through(Sleep& sleep, double dt) {
  for (const Cohort& cohort : cohorts_of(sleep)) {
    if (bits_of(cohort.clock + dt) - cohort.start >= cohort.slack) {
      return false;
    }
  }
  for (Cohort& cohort : cohorts_of(sleep)) {
    cohort.clock += dt;
  }
  return true;
}

void end_sleep(const gsg_batch& batch, std::uint32_t block) {
  Sleep& sleep = batch.blocks[block].sleep;
  sleep.is_asleep = false;
  for_each_clock(batch, block, [&](std::uint32_t /*lane*/, std::uint8_t* clock) {
    const auto start = load<std::uint64_t>(clock);
    const Cohort& cohort = *find_cohort(sleep, start);
    store(clock, start + (bits_of(cohort.clock) - cohort.start));
  });
}

}  // namespace gsg::vm::batch
