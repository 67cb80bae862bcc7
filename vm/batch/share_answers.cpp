#include "vm/batch/share_answers.hpp"

#include <algorithm>
#include <array>

namespace gsg::vm::batch {
namespace {

/// For each column, 1 more than the last segment to write it on any path to some place; 0 if none
/// has. Columns share entries to keep this small, which can only cost a test that wasn't needed.
struct LastWrites {
  std::array<std::uint32_t, 61> after;

  std::uint32_t& operator[](ColumnId column) { return after[column % after.size()]; }

  void include(const LastWrites& other) {
    std::ranges::transform(after, other.after, after.begin(),
                           [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); });
  }
};

struct Answer {
  std::uint32_t number;
  /// 1 more than the first segment that has it; 0 if none has.
  std::uint32_t after;
};

/// The same for the two senses of a branch.
Step question_of(Step test, const KernelSet& kernels) {
  const auto first = std::ranges::find(kernels.of_opcode, kernels[test].test, &Kernel::test);
  test.opcode = static_cast<std::uint32_t>(first - kernels.of_opcode.begin());
  return test;
}

bool is_current(const Answer& answer, const Step& test, LastWrites& writes) {
  bool is_good = answer.after != 0;
  for_each_slot(test, [&](ColumnId column, std::uint32_t /*width*/) {
    is_good = is_good && writes[column] <= answer.after;
  });
  return is_good;
}

void pass_on(const Plan& plan, const Segment& segment, const LastWrites& writes,
             std::span<LastWrites> at_start) {
  if (segment.way == Way::Switch) {
    const auto& operands = segment.last.operands;
    for (const std::uint32_t target : plan.cases.subspan(operands[0], operands[2])) {
      at_start[target].include(writes);
    }
  }
  if (segment.way == Way::Test) {
    at_start[segment.other].include(writes);
  }
  if (segment.way != Way::Exit && segment.way != Way::End) {
    at_start[segment.next].include(writes);
  }
}

}  // namespace

void share_answers(Plan& plan, Arena& workspace) {
  Numbering<Step> questions(workspace, plan.segments.size());
  const auto latest = workspace.take<Answer>(plan.segments.size());
  const auto at_start = workspace.take<LastWrites>(plan.segments.size());
  for (std::uint32_t index = 0; index < at_start.size(); ++index) {
    Segment& segment = plan.segments[index];
    LastWrites writes = at_start[index];
    for (const Step& step : plan.steps.subspan(segment.first_step, segment.step_count)) {
      writes[step.operands[0]] = index + 1;
    }
    if (segment.way == Way::Test) {
      Answer& answer = latest[questions.number(question_of(segment.last, *plan.kernels))];
      if (!is_current(answer, segment.last, writes)) {
        answer = {plan.answer_count++, index + 1};
      }
      segment.answer = answer.number;
    }
    pass_on(plan, segment, writes, at_start);
  }
}

}  // namespace gsg::vm::batch
