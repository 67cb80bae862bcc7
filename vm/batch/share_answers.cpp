#include "vm/batch/share_answers.hpp"

#include <algorithm>
#include <array>

namespace gsg::vm::batch {
namespace {

/// Calls `visit` with each segment that one can send lanes to.
template <typename Visit>
void for_each_successor(const BatchPlan& plan, const Segment& segment, Visit visit) {
  if (segment.way == Way::Switch) {
    const auto& operands = segment.last.operands;
    std::for_each_n(plan.cases.begin() + operands[0], operands[2], visit);
  }
  if (segment.way == Way::Test) {
    visit(segment.other);
  }
  if (segment.way != Way::Exit && segment.way != Way::End) {
    visit(segment.next);
  }
}

/// The scratch columns that are needed before a step, given those that are needed after it.
std::uint64_t needed_before(const KernelCall& step, std::uint64_t needed) {
  if (slot_width(step.op(), 0) != 0) {
    needed &= ~scratch_bit(step.operands[0]);
  }
  for_each_input(step, [&](ColumnId column) { needed |= scratch_bit(column); });
  return needed;
}

/// Makes a segment's last step part of its test, if only the test needs its result.
void take_lead(const BatchPlan& plan, Segment& segment, std::uint64_t needed_after) {
  const KernelCall& step = plan.steps[segment.first_step + segment.step_count - 1];
  const ColumnId result = step.operands[0];
  if ((scratch_bit(result) & ~needed_after) == 0 || (*plan.kernels)[step].all == nullptr) {
    return;
  }
  --segment.step_count;
  segment.lead = step;
  segment.lead.operands[0] = plan.columns.lead;
  segment.lead_number = 0;
  for_each_input(segment.last,
                 [&](ColumnId& column) { column = column == result ? plan.columns.lead : column; });
}

void find_leads(BatchPlan& plan, std::span<std::uint64_t> needed_at_start) {
  for (std::size_t index = needed_at_start.size(); index-- > 0;) {
    Segment& segment = plan.segments[index];
    const std::span<const KernelCall> steps =
        plan.steps.subspan(segment.first_step, segment.step_count);
    std::uint64_t needed = segment.way == Way::Exit ? ~std::uint64_t{0} : 0;
    for_each_successor(plan, segment, [&](std::uint32_t next) { needed |= needed_at_start[next]; });
    segment.lead_number = none;
    if (segment.way == Way::Test && !steps.empty()) {
      take_lead(plan, segment, needed);
    }
    if (segment.way == Way::Test || segment.way == Way::Switch) {
      needed = needed_before(segment.last, needed);
    }
    for (std::size_t i = steps.size(); i-- > 0;) {
      needed = needed_before(steps[i], needed);
    }
    needed_at_start[index] = needed;
  }
}

void find_spare_columns(BatchPlan& plan, std::span<const std::uint64_t> needed_at_start) {
  // For each scratch column, the last segment that needs it of those that may have lanes so far.
  std::array<std::uint32_t, 64> needed_until{};
  for (std::uint32_t index = 0; index < needed_at_start.size(); ++index) {
    Segment& segment = plan.segments[index];
    for (std::size_t bit = 0; bit < needed_until.size(); ++bit) {
      segment.spare_columns |= needed_until[bit] <= index ? std::uint64_t{1} << bit : 0;
    }
    for_each_successor(plan, segment, [&](std::uint32_t next) {
      for (std::uint64_t bits = needed_at_start[next]; bits != 0; bits &= bits - 1) {
        std::uint32_t& until = needed_until[std::countr_zero(bits)];
        until = std::max(until, next);
      }
    });
  }
}

/// For each column, 1 more than the last segment to write it on any path to some place; 0 if none
/// has. Columns share entries to keep this small, which can only cost a test that wasn't needed.
struct LastWrites {
  std::array<std::uint32_t, 61> after;

  std::uint32_t& operator[](ColumnId column) { return after[column % after.size()]; }

  void include(const LastWrites& other) {
    std::transform(after.begin(), after.end(), other.after.begin(), after.begin(),
                   [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); });
  }
};

/// Gives tests and leads the same number for as long as they would have the same result.
class ResultNumbers {
 public:
  ResultNumbers(Arena& workspace, std::size_t capacity)
      : questions_(workspace, capacity), latest_(workspace.take<Result>(capacity)) {}

  std::uint32_t number(const KernelCall& question, std::uint32_t segment, LastWrites& writes) {
    Result& result = latest_[questions_.number(question)];
    bool is_current = result.after != 0;
    for_each_input(question, [&](ColumnId column) {
      is_current = is_current && writes[column] <= result.after;
    });
    if (!is_current) {
      result = {count_++, segment + 1};
    }
    return result.number;
  }

  std::uint32_t count() const { return count_; }

 private:
  struct Result {
    std::uint32_t number;
    /// 1 more than the first segment that has it; 0 if none has.
    std::uint32_t after;
  };

  Numbering<KernelCall> questions_;
  std::span<Result> latest_;
  std::uint32_t count_ = 0;
};

/// Returns the key under which a test's answer is kept. A branch and its negation have the same
/// key, unless different steps compute their operand.
KernelCall question_of(const Segment& segment, const KernelSet& kernels) {
  KernelCall test = segment.last;
  const auto first =
      std::find_if(kernels.of_opcode.begin(), kernels.of_opcode.end(),
                   [&](const Kernel& kernel) { return kernel.test == kernels[test].test; });
  test.opcode = static_cast<std::uint32_t>(first - kernels.of_opcode.begin());
  test.operands[0] = segment.lead_number;
  return test;
}

void count_askers(BatchPlan& plan, Arena& workspace) {
  const auto askers = workspace.take<std::uint32_t>(plan.answer_count);
  for (std::size_t index = plan.segments.size(); index-- > 0 && !askers.empty();) {
    if (Segment& segment = plan.segments[index]; segment.way == Way::Test) {
      segment.askers = ++askers[segment.answer];
    }
  }
}

}  // namespace

void share_answers(BatchPlan& plan, Arena& workspace) {
  const auto needed_at_start = workspace.take<std::uint64_t>(plan.segments.size());
  find_leads(plan, needed_at_start);
  find_spare_columns(plan, needed_at_start);
  ResultNumbers leads(workspace, plan.segments.size());
  ResultNumbers answers(workspace, plan.segments.size());
  const auto at_start = workspace.take<LastWrites>(plan.segments.size());
  for (std::uint32_t index = 0; index < at_start.size(); ++index) {
    Segment& segment = plan.segments[index];
    LastWrites writes = at_start[index];
    for (const KernelCall& step : plan.steps.subspan(segment.first_step, segment.step_count)) {
      writes[step.operands[0]] = index + 1;
      if (uses_schedule(step.op())) {
        const DeadlineColumns& deadlines = plan.columns.deadlines;
        writes[deadlines.wake] = writes[deadlines.timer] = writes[step.operands[3]] = index + 1;
      }
    }
    if (segment.lead_number != none) {
      segment.lead_number = leads.number(segment.lead, index, writes);
    }
    if (segment.way == Way::Test) {
      segment.answer = answers.number(question_of(segment, *plan.kernels), index, writes);
    }
    for_each_successor(plan, segment, [&](std::uint32_t next) { at_start[next].include(writes); });
  }
  plan.answer_count = answers.count();
  count_askers(plan, workspace);
}

}  // namespace gsg::vm::batch
