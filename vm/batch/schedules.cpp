#include "vm/batch/schedules.hpp"

#include <limits>

#include "vm/run/schedule.hpp"

namespace gsg::vm::batch {
namespace {

/// Not infinity, which a clock can reach.
constexpr double never = std::numeric_limits<double>::quiet_NaN();

/// Roughly, in cycles.
constexpr std::int64_t cost_of_changing_in_row = 35;

}  // namespace

void put_lone_timer_in_row(const gsg_batch& batch, std::uint32_t index) {
  const DeadlineColumns& columns = batch.plan.columns.deadlines;
  const Frame frame{{batch.columns_of(index / block_lanes)}};
  const std::uint32_t lane = index % block_lanes;
  const Schedule schedule(batch.program->file.layout, batch.row_of(index));
  const auto timer = frame.read<std::uint32_t>(columns.timer, lane);
  schedule.set_entry(timer, {frame.read<double>(columns.time, lane),
                             frame.read<float>(columns.tolerance, lane), 0});
  store(schedule.header(schedule_header::timed), timer + 1);

  Block& block = batch.blocks[index / block_lanes];
  block.has_lone_timer.remove(lane);
  block.has_schedule_in_row.add(lane);
}

void BlockSchedules::take_from_row(std::uint32_t lane) const {
  const Schedule schedule(batch_.program->file.layout, batch_.row_of(first_index_ + lane));
  const std::uint32_t first = schedule.first(schedule_header::timed);
  const bool has_first = first < schedule.size();
  const Deadline deadline = has_first ? schedule.entry(first) : Deadline{never, 0, 0};
  frame_.write(columns_.wake, lane, deadline.earliest());
  frame_.write(columns_.time, lane, deadline.time);
  frame_.write(columns_.tolerance, lane, deadline.tolerance);
  frame_.write(columns_.timer, lane, first);

  const bool awaits_tick = schedule.first(schedule_header::next_tick) != none;
  const bool is_lone = first < schedule.timer_count() && deadline.next == 0 && !awaits_tick;
  block_.awaits_tick.set(lane, awaits_tick);
  block_.has_lone_timer.set(lane, is_lone);
  block_.has_schedule_in_row.set(lane, !is_lone && (has_first || awaits_tick));
  if (is_lone) {
    schedule.set_entry(first, {});
    store(schedule.header(schedule_header::timed), std::uint32_t{0});
  }
}

template <typename Change>
void BlockSchedules::change_in_rows(const Mask& lanes, ColumnId now, Change change) const {
  lanes.for_each([&](std::uint32_t lane) {
    if (block_.has_lone_timer.has(lane)) {
      put_lone_timer_in_row(batch_, first_index_ + lane);
    }
    const gsg_instance instance{batch_.program, batch_.row_of(first_index_ + lane), nullptr};
    if (now != none) {
      store(memory_of(instance) + batch_.program->file.layout.now(),
            frame_.read<double>(now, lane));
    }
    block_.credit -= cost_of_changing_in_row;
    change(instance, lane);
    take_from_row(lane);
  });
}

void BlockSchedules::begin_tick(const Mask& lanes) const {
  change_in_rows(lanes & block_.awaits_tick, none,
                 [](const gsg_instance& instance, auto) { Schedule(instance).begin_tick(); });
}

void BlockSchedules::run(const KernelCall& step, LaneWriter& writer) const {
  switch (step.op()) {
    case Op::SetTimer:
      return set_timer(step, writer);
    case Op::StopTimer:
      return stop_timer(step.operands[0], writer.lanes());
    case Op::NextDeadline:
      return serve(step, writer);
    default:
      change_in_rows(writer.lanes(), step.operands[3],
                     [&](const gsg_instance& instance, std::uint32_t lane) {
                       frame_.write(step.operands[0], lane, time_left(instance, step.operands[1]));
                     });
  }
}

Mask BlockSchedules::lanes_holding(ColumnId column, std::uint32_t bits, const Mask& lanes) const {
  if (!lanes.any()) {
    return {};
  }
  const KernelCall test = make_step(Op::IfEqualI32K, 0, bits, 0, column);
  Mask holds;
  kernels_[test].test(test, frame_, holds);
  return holds & lanes;
}

void BlockSchedules::set_timer(const KernelCall& step, LaneWriter& writer) const {
  const std::uint32_t timer = step.operands[0];
  const ColumnId duration = step.operands[1];
  const ColumnId now = step.operands[3];
  const Mask& lanes = writer.lanes();

  // The kernels overwrite a lone timer, so any other than this one goes to its row first.
  const Mask armed = lanes & block_.has_lone_timer;
  (armed - lanes_holding(columns_.timer, timer, armed)).for_each([&](std::uint32_t lane) {
    put_lone_timer_in_row(batch_, first_index_ + lane);
  });
  const DeadlineKernels& deadline = kernels_.deadline;
  // This time is wrong for a wait until the next tick, but that is set again below.
  writer.write(make_step(Op::AddF64, columns_.time, now, duration));
  writer.write(deadline.tolerance, make_step(Op::SetTimer, columns_.tolerance, duration));
  writer.write(deadline.wake,
               make_step(Op::SetTimer, columns_.wake, columns_.time, columns_.tolerance));
  writer.write(make_step(Op::Constant32, columns_.timer, timer));

  constexpr auto next_tick = __builtin_bit_cast(std::uint32_t, schema::infinity<float>);
  const Mask in_rows =
      (lanes & block_.has_schedule_in_row) | lanes_holding(columns_.tolerance, next_tick, lanes);
  block_.has_lone_timer = (block_.has_lone_timer | lanes) - in_rows;
  change_in_rows(in_rows, now, [&](const gsg_instance& instance, std::uint32_t lane) {
    vm::set_timer(instance, timer, frame_.read<double>(duration, lane));
  });
}

void BlockSchedules::stop_timer(std::uint32_t timer, const Mask& lanes) const {
  const Mask stopped = lanes_holding(columns_.timer, timer, lanes & block_.has_lone_timer);
  block_.has_lone_timer = block_.has_lone_timer - stopped;
  stopped.for_each([&](std::uint32_t lane) { frame_.write(columns_.wake, lane, never); });
  change_in_rows(lanes & block_.has_schedule_in_row, none,
                 [&](const gsg_instance& instance, auto) { vm::stop_timer(instance, timer); });
}

void BlockSchedules::serve(const KernelCall& step, LaneWriter& writer) const {
  const ColumnId clock = batch_.plan.columns.home(batch_.program->file.layout.clock()).column;
  const ColumnId now = step.operands[3];
  writer.write(kernels_.deadline.moment,
               make_step(Op::NextDeadline, now, columns_.time, columns_.tolerance, clock));
  writer.write(make_step(Op::Move32, step.operands[0], columns_.timer));
  writer.write(constant_step(Op::Constant64, columns_.wake, never));
  block_.has_lone_timer = block_.has_lone_timer - writer.lanes();
  change_in_rows(writer.lanes() & block_.has_schedule_in_row, none,
                 [&](const gsg_instance& instance, std::uint32_t lane) {
                   const Schedule schedule(instance);
                   schedule.take_due(frame_.read<std::uint32_t>(columns_.timer, lane), 0);
                 });
}

}  // namespace gsg::vm::batch
