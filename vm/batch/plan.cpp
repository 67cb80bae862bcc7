#include "vm/batch/plan.hpp"

#include <algorithm>

#include "vm/batch/share_answers.hpp"

namespace gsg::vm::batch {
namespace {

template <typename T>
std::span<T> copy_of(std::span<const T> values, Arena& arena) {
  const std::span<T> copy = arena.take<T>(values.size());
  std::copy_n(values.begin(), copy.size(), copy.begin());
  return copy;
}

/// Whether the slots that the VM itself fills in for each tick can be columns.
bool can_prepare_ticks(const fb::Layout& layout, const SlotWidths& widths) {
  const bool has_times =
      layout.clock() != 0 && layout.now() != 0 && widths.can_be_column(layout.now(), 8);
  return layout.lasting_bytes() % 4 == 0 && widths.can_be_column(layout.clock(), 8) &&
         (layout.schedule() == 0 || has_times);
}

/// Gives each point that begins a segment that segment's index, and the others none. A point
/// continues the segment of the one above it if that is a write and the only way to it.
std::uint32_t number_segments(const Paths& paths, std::span<std::uint32_t> segment_of) {
  const std::span<const Point> points = paths.points;
  std::fill(segment_of.begin(), segment_of.end(), none);
  segment_of.front() = segment_of.back() = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const Way way = points[i].way;
    if (way == Way::Test) {
      segment_of[points[i].other] = 0;
    }
    if (way == Way::Test || way == Way::Switch || (way == Way::Write && points[i].next != i - 1)) {
      segment_of[points[i].next] = 0;
    }
  }
  for (const std::uint32_t point : paths.cases) {
    segment_of[point] = 0;
  }
  std::uint32_t count = 0;
  for (std::size_t i = points.size(); i-- > 0;) {
    segment_of[i] = segment_of[i] == none ? none : count++;
  }
  return count;
}

bool is_quiet(const Point& point, const fb::Layout& layout) {
  // A sleeping block knows when this test's answer will change.
  if (point.step.op() == Op::IfAtMostF64 && point.step.operands[1] == wake_slot(layout)) {
    return true;
  }
  bool uses_time_or_chance = false;
  for_each_slot(point.step, [&](std::uint32_t offset, std::uint32_t /*width*/) {
    uses_time_or_chance = uses_time_or_chance || offset == layout.clock() ||
                          offset == layout.now() || offset == layout.delta() ||
                          offset == layout.random();
  });
  const bool lasts = point.way == Way::Write && point.step.operands[0] < layout.lasting_bytes();
  return !uses_time_or_chance && !lasts && point.way != Way::Exit;
}

void fill_segments(const Paths& paths, std::span<const std::uint32_t> segment_of,
                   const fb::Layout& layout, BatchPlan& plan) {
  std::uint32_t step_count = 0;
  Segment* segment = plan.segments.data();
  for (std::size_t i = paths.points.size(); i-- > 0;) {
    Point point = paths.points[i];
    for_each_slot(point.step, [&](std::uint32_t& operand, std::uint32_t /*width*/) {
      operand = plan.columns.home(operand).column;
    });
    if (segment_of[i] != none) {
      segment = &plan.segments[segment_of[i]];
      segment->first_step = step_count;
      segment->is_quiet = true;
    }
    segment->is_quiet = segment->is_quiet && is_quiet(paths.points[i], layout);
    if (point.way == Way::Write) {
      plan.steps[step_count++] = point.step;
      ++segment->step_count;
    }
    segment->way = point.way;
    segment->last = point.step;
    segment->next = point.way == Way::Exit ? point.next : segment_of[point.next];
    segment->other = point.way == Way::Exit ? point.other : segment_of[point.other];
  }
  for (std::uint32_t& target : plan.cases) {
    target = segment_of[target];
  }
}

void plan_with(const gsg_program& program, const KernelSet& kernels, Arena& arena, Arena& workspace,
               BatchPlan& plan) {
  const SlotWidths widths(program.file, workspace);
  if (workspace.has_failed() || !can_prepare_ticks(program.file.layout, widths)) {
    return;
  }
  const Paths paths = find_paths(program, kernels, widths, workspace);
  const auto segment_of = workspace.take<std::uint32_t>(paths.points.size());
  if (segment_of.empty()) {
    return;
  }
  plan = {.kernels = &kernels,
          .columns = choose_columns(program.file, paths, arena),
          .segments = arena.take<Segment>(number_segments(paths, segment_of)),
          .steps = arena.take<KernelCall>(
              std::count_if(paths.points.begin(), paths.points.end(),
                            [](const Point& point) { return point.way == Way::Write; })),
          .cases = copy_of(paths.cases, arena),
          .callers = copy_of(paths.callers, arena),
          .first_passes = paths.first_passes};
  if (!arena.has_failed()) {
    fill_segments(paths, segment_of, program.file.layout, plan);
    share_answers(plan, workspace);
    if (!plan.columns.has_rows) {
      plan.footprints = find_footprints(program, kernels, arena, workspace);
    }
  }
}

}  // namespace

bool make_plan(const gsg_program& program, const KernelSet& kernels, Arena& arena,
               BatchPlan& plan) {
  Arena workspace(program.host.allocator);
  plan_with(program, kernels, arena, workspace, plan);
  workspace.release();
  return !arena.has_failed() && !workspace.has_failed();
}

}  // namespace gsg::vm::batch
