#include "vm/batch/run_plan.hpp"

#include "vm/batch/schedules.hpp"
#include "vm/run/interpreter.hpp"

namespace gsg::vm::batch {
namespace {

// Rough costs in processor cycles, from which a block learns whether the plan is worth running.
constexpr std::int64_t cost_of_scalar_tick = 25;
constexpr std::int64_t cost_of_scalar_instruction = 6;
constexpr std::int64_t cost_of_step = 40;
constexpr std::int64_t cost_of_schedule_step = 200;
constexpr std::int64_t cost_of_test = 70;
constexpr std::int64_t cost_of_listing = 60;
constexpr std::int64_t cost_of_exit = 50;
constexpr std::int64_t cost_of_copying = 2;
constexpr std::int64_t cost_of_preparing = 200;

/// Counting takes time, so a block counts only one tick in this many while it gains. One with rows
/// pays for lending them on every tick, and so needs some credit in hand.
constexpr std::uint32_t ticks_between_counts = 8;
constexpr std::int64_t ample_credit = 50'000;

constexpr std::uint32_t most_tested_singly = 6;

/// A switch with more cases than this looks at each lane in turn.
constexpr std::uint32_t most_sorted_cases = 64;

class PlanRun {
 public:
  PlanRun(gsg_batch& batch, Worker& worker, std::uint32_t block, Advance advance)
      : batch_(batch),
        plan_(batch.plan),
        kernels_(*batch.plan.kernels),
        layout_(batch.program->file.layout),
        worker_(worker),
        block_(batch.blocks[block]),
        block_index_(block),
        frame_{{batch.columns_of(block), worker.scratch_columns}},
        advance_(advance),
        is_counting_(block_.credit <= (plan_.columns.has_rows ? ample_credit : 0) ||
                     block_.planned_ticks++ % ticks_between_counts == 0) {}

  bool run(const Mask& lanes) {
    gather(lanes - block_.in_columns);
    prepare(lanes);
    send(0, lanes);
    std::fill_n(worker_.has_answer, plan_.answer_count, false);
    for (std::size_t first = 0; first < plan_.segments.size(); first += segments_per_group) {
      if (worker_.has_waiting[first / segments_per_group]) {
        run_segments(first, std::min(first + segments_per_group, plan_.segments.size()));
        worker_.has_waiting[first / segments_per_group] = false;
      }
    }
    if (is_counting_) {
      const std::int64_t cost_alone =
          cost_of_scalar_tick +
          (plan_.columns.has_rows ? 0 : cost_of_copying * plan_.columns.lasting.size());
      block_.credit += saved_ + cost_alone * lanes.count() - cost_of_preparing;
    }
    block_.sleep.quiet_ticks = is_quiet_ ? block_.sleep.quiet_ticks + 1 : 0;
    return has_faulted_;
  }

 private:
  /// Brings lanes back from their rows.
  void gather(const Mask& lanes) {
    lanes.for_each([&](std::uint32_t lane) {
      std::uint8_t* row = batch_.row_of(block_index_ * block_lanes + lane);
      plan_.columns.lasting.copy_from_row(frame_.bases[0], lane, row);
      if (layout_.schedule() != 0) {
        schedules().take_from_row(lane);
      }
    });
    block_.in_columns = block_.in_columns | lanes;
  }

  /// What a tick does first for one instance.
  void prepare(const Mask& lanes) {
    const Columns& columns = plan_.columns;
    if (layout_.clock() != 0) {
      const ColumnId clock = columns.home(layout_.clock()).column;
      const KernelCall tick = constant_step(Op::AddF64K, clock, advance_.dt, clock);
      write({&tick, 1}, lanes, lanes.count(), 0);
      fill(layout_.now(), make_step(Op::Move64, 0, clock));
    }
    fill(layout_.delta(), layout_.wide() != 0
                              ? constant_step(Op::Constant64, 0, advance_.dt)
                              : constant_step(Op::Constant32, 0, static_cast<float>(advance_.dt)));
    fill(passes_slot(layout_), make_step(Op::Constant32, 0, plan_.first_passes));
    if ((block_.awaits_tick & lanes).any()) {
      is_quiet_ = false;
      if (advance_.is_tick) {
        schedules().begin_tick(lanes);
      }
    }
  }

  /// Writes a scratch slot of every lane, if the plan has a column for it.
  void fill(std::uint32_t offset, KernelCall step) {
    const Home home = plan_.columns.home(offset);
    if (offset != 0 && home.width == slot_width(step.op(), 0)) {
      step.operands[0] = home.column;
      kernels_[step].all(step, frame_);
    }
  }

  /// The plan may have set it back to the moment at which a transition was due.
  double now_of(const gsg_instance& instance, std::uint32_t lane) const {
    const Home now = plan_.columns.home(layout_.now());
    return now.width == sizeof(double) ? load<double>(frame_[now.column] + lane * sizeof(double))
                                       : clock_of(instance);
  }

  void take_exit(const Segment& exit, const Mask& lanes) {
    const auto carry_on = [&](const gsg_instance& instance, std::uint32_t lane) {
      const Columns& columns = plan_.columns;
      std::uint8_t* row = memory_of(instance);
      saved_ -= cost_of_scalar_tick + cost_of_exit;
      store_if_present(instance, layout_.now(), now_of(instance, lane));
      schema::set_delta(row, time_slots_of(layout_), advance_.dt);
      columns.scratch.copy_to_row(worker_.scratch_columns, lane, row);
      std::uint32_t passes_spent = plan_.first_passes;
      if (const Home passes = columns.home(passes_slot(layout_)); passes.width != 0) {
        passes_spent = load<std::uint32_t>(frame_[passes.column] + std::size_t{lane} * 4);
      }
      for (Callers top = plan_.callers[exit.other]; top.depth > 0; top = plan_.callers[top.below]) {
        store(row + layout_.operand_bytes() + std::size_t{top.depth - 1} * 4, top.return_to);
      }
      gsg_call call;
      begin_call(call, instance, advance_.dt, advance_.game_mode);
      call.passes_left -= passes_spent;
      call.depth = plan_.callers[exit.other].depth;
      return end_call(call, batch_.program->runner.go_on(call, exit.next));
    };
    has_faulted_ = run_each(batch_, worker_, block_index_, lanes, carry_on) || has_faulted_;
  }

  GSG_INLINE void send(std::uint32_t segment, const Mask& lanes) {
    worker_.waiting[segment] = worker_.waiting[segment] | lanes;
    worker_.has_waiting[segment / segments_per_group] = true;
  }

  /// Looking at each in turn lets the processor run ahead, which a list of those with lanes
  /// doesn't.
  void run_segments(std::size_t first, std::size_t end) {
    Mask* waiting = worker_.waiting;
    const Segment* segments = plan_.segments.data();
    for (std::size_t index = first; index < end; ++index) {
      // A copy of the mask would be one more store for the segment to wait for.
      if (Mask& lanes = waiting[index]; lanes.any()) {
        run_segment(segments[index], lanes);
        lanes = {};
      }
    }
  }

  GSG_INLINE void run_segment(const Segment& segment, const Mask& lanes) {
    is_quiet_ = is_quiet_ && segment.is_quiet;
    if (segment.step_count != 0 || is_counting_) {
      const std::uint32_t count = kernels_.count(lanes);
      saved_ += (cost_of_scalar_instruction * count - cost_of_step) * (segment.step_count + 1);
      if (segment.step_count != 0) {
        write(plan_.steps.subspan(segment.first_step, segment.step_count), lanes, count,
              segment.spare_columns);
      }
    }
    switch (segment.way) {
      case Way::Write:
        return send(segment.next, lanes);
      case Way::Test: {
        const Mask& holds = answer_to(segment, lanes);
        const Mask jumps = lanes & holds;
        send(segment.next, lanes - holds);
        return send(segment.other, jumps);
      }
      case Way::Switch:
        return take_switch(segment, lanes);
      case Way::Exit:
        return take_exit(segment, lanes);
      case Way::End:
        return;
    }
  }

  void write(std::span<const KernelCall> steps, const Mask& lanes, std::uint32_t count,
             std::uint64_t spare_columns) {
    LaneWriter writer(kernels_, block_, frame_, lanes, count, spare_columns);
    for (const KernelCall& step : steps) {
      if (const Kernel& kernel = kernels_[step]; kernel.listed != nullptr) {
        writer.write(kernel, step);
      } else {
        schedules().run(step, writer);
        saved_ -= cost_of_schedule_step;
      }
    }
    saved_ -= writer.has_listed() ? cost_of_listing : 0;
  }

  BlockSchedules schedules() const { return {batch_, block_index_, frame_}; }

  /// The result is only right for `lanes`.
  GSG_INLINE const Mask& answer_to(const Segment& test, const Mask& lanes) {
    if (!worker_.has_answer[test.answer]) {
      work_out_answer(test, lanes);
    }
    return worker_.answers[test.answer];
  }

  /// Tests every lane, and keeps the answer, unless it seems that only a few will ever ask.
  void work_out_answer(const Segment& test, const Mask& lanes) {
    Mask& answer = worker_.answers[test.answer];
    const Kernel& kernel = kernels_[test.last];
    saved_ -= cost_of_test;
    const bool needs_lead = test.lead_number != none && test.lead_number != held_lead_;
    if (std::uint64_t{test.askers} * kernels_.count(lanes) <= most_tested_singly) {
      kernels_.list(lanes, list_);
      if (needs_lead) {
        held_lead_ = none;
        kernels_[test.lead].listed(test.lead, frame_, list_);
      }
      return kernel.test_listed(test.last, frame_, list_, answer);
    }
    if (needs_lead) {
      held_lead_ = test.lead_number;
      kernels_[test.lead].all(test.lead, frame_);
    }
    kernel.test(test.last, frame_, answer);
    worker_.has_answer[test.answer] = true;
  }

  void take_switch(const Segment& segment, Mask lanes) {
    const auto& operands = segment.last.operands;
    const std::span<const std::uint32_t> cases = plan_.cases.subspan(operands[0], operands[2]);
    const std::uint8_t* column = frame_[operands[1]];
    if (cases.size() > most_sorted_cases || lanes.count() < 16 + 2 * cases.size()) {
      lanes.for_each([&](std::uint32_t lane) {
        const auto value = load<std::uint32_t>(column + std::size_t{lane} * 4);
        const std::uint32_t target = value < cases.size() ? cases[value] : segment.next;
        worker_.waiting[target].add(lane);
        worker_.has_waiting[target / segments_per_group] = true;
      });
      return;
    }
    std::array<Mask, most_sorted_cases> by_value;
    kernels_.sort(column, operands[2], by_value.data());
    for (std::size_t value = 0; value < cases.size(); ++value) {
      send(cases[value], lanes & by_value[value]);
      lanes = lanes - by_value[value];
    }
    send(segment.next, lanes);
  }

  gsg_batch& batch_;
  const BatchPlan& plan_;
  const KernelSet& kernels_;
  const fb::Layout& layout_;
  Worker& worker_;
  Block& block_;
  std::uint32_t block_index_;
  Frame frame_;
  Advance advance_;
  bool is_counting_;
  LaneList list_;
  std::uint32_t held_lead_ = none;
  std::int64_t saved_ = 0;
  bool has_faulted_ = false;
  bool is_quiet_ = true;
};

}  // namespace

bool run_plan(gsg_batch& batch, Worker& worker, std::uint32_t block, const Mask& lanes,
              Advance advance) {
  return PlanRun(batch, worker, block, advance).run(lanes);
}

}  // namespace gsg::vm::batch
