#include "vm/batch/paths.hpp"

#include <algorithm>

namespace gsg::vm::batch {
namespace {

constexpr std::uint32_t end_point = 0;

/// Deeper calls are left to the interpreter, which keeps recursion from filling the plan.
constexpr std::uint32_t most_expanded_calls = 24;

struct PathPoint {
  std::uint32_t at;
  std::uint32_t callers;
  /// 1 between serving a deadline and looking for the next, which keeps that from being a cycle.
  std::uint32_t is_serving;
};

/// What is known about the rest of the tick from some position.
struct Outlook {
  std::uint32_t point;
  /// The most that any path spends.
  std::uint32_t passes;
  /// What must be added to the count of passes before `point`. Additions are put off like this so
  /// that they merge, and land on the branches that few lanes take.
  std::uint32_t uncounted;
  /// The words that every path writes before anything reads them.
  std::uint64_t overwritten;
  bool can_exit;
  bool can_end;
  /// False while the position is being explored, when coming to it again would be a cycle.
  bool is_known;
};

/// What an instruction means to the search.
enum class Role : std::uint8_t { Exit, End, Skip, Pass, Write, Test, Switch, Deadline };

struct Visit {
  std::uint32_t position;
  Role role;
  KernelCall step;
  PathPoint next;
  /// The first successor is `next`. The rest are the step's targets, or the serving of a deadline.
  std::uint32_t successors;
  std::uint32_t explored;
};

/// A depth-first search that makes each point after all those that it leads to.
class PathFinder {
 public:
  PathFinder(const gsg_program& program, const KernelSet& kernels, const SlotWidths& widths,
             Arena& arena, std::uint64_t limit, bool serves_deadlines)
      : program_(program),
        file_(program.file),
        kernels_(kernels),
        widths_(widths),
        serves_deadlines_(serves_deadlines),
        positions_(arena, limit),
        callers_(arena, limit),
        points_(arena, limit),
        outlooks_(arena.take<Outlook>(limit)),
        visits_(arena.take<Visit>(limit)),
        cases_(arena.take<std::uint32_t>(limit)) {}

  Paths find() {
    callers_.number({});
    points_.number({.way = Way::End});
    Outlook start{.can_end = true};
    if (file_.entries.tick() != none) {
      search({file_.entries.tick(), 0});
      start = outlooks_[0];
    }
    if (is_too_large() || !start.can_end || start.passes > program_.host.budget) {
      return {};
    }
    return {points_.values(), cases_.first(case_count_), callers_.values(), start.can_exit,
            start.uncounted};
  }

 private:
  bool is_too_large() const {
    return positions_.has_overflowed() || callers_.has_overflowed() || points_.has_overflowed() ||
           has_too_many_cases_;
  }

  void search(PathPoint start) {
    discover(start);
    while (depth_ > 0 && !is_too_large()) {
      Visit& visit = visits_[depth_ - 1];
      if (visit.explored < visit.successors) {
        discover(successor(visit, visit.explored++));
      } else {
        outlooks_[visit.position] = conclude(visit);
        outlooks_[visit.position].is_known = true;
        --depth_;
      }
    }
  }

  void discover(PathPoint position) {
    const std::uint32_t number = positions_.size();
    if (positions_.number(position) == number) {
      Visit& visit = visits_[depth_++];
      visit = {.position = number,
               .step = decode(file_, position.at),
               .next = {position.at + 1, position.callers, position.is_serving}};
      visit.role = classify(visit.step, visit.next);
      visit.successors = count_successors(visit);
    }
  }

  std::uint32_t count_successors(const Visit& visit) const {
    switch (visit.role) {
      case Role::Exit:
      case Role::End:
        return 0;
      case Role::Test:
        return 2;
      case Role::Switch:
        return 1 + visit.step.operands[2];
      case Role::Deadline:
        return serves_deadlines_ && positions_[visit.position].is_serving == 0 ? 2 : 1;
      default:
        return 1;
    }
  }

  PathPoint successor(const Visit& visit, std::uint32_t index) const {
    if (index == 0) {
      return visit.next;
    }
    const std::uint32_t a = visit.step.operands[0];
    PathPoint next = visit.next;
    if (visit.role == Role::Deadline) {
      next = {positions_[visit.position].at + 1, next.callers, 1};
      pass_known_test(a, true, next);
    } else {
      next.at = visit.role == Role::Test ? a : file_.jump_targets[a + index - 1];
    }
    return next;
  }

  /// May replace the step by one that has a kernel, and change where it goes on.
  Role classify(KernelCall& step, PathPoint& next) {
    const std::uint32_t a = step.operands[0];
    switch (step.op()) {
      case Op::Return:
        return go_back(next);
      case Op::Call:
        return call(a, next);
      case Op::Jump:
      case Op::Loop:
        next.at = a;
        return step.op() == Op::Jump ? Role::Skip : Role::Pass;
      case Op::Abandon:
        next = {a, 0, next.is_serving};
        return Role::Pass;
      case Op::Pass:
        return Role::Pass;
      case Op::JumpIf:
      case Op::JumpIfNot:
        step = make_step(step.op() == Op::JumpIf ? Op::IfNotEqualI32K : Op::IfEqualI32K, a, 0, 0,
                         step.operands[1]);
        return Role::Test;
      case Op::Switch:
        return Role::Switch;
      case Op::NextEvent:
      case Op::NextDeadline:
        pass_known_test(a, false, next);
        if (step.op() == Op::NextDeadline && file_.layout.schedule() != 0) {
          next.is_serving = 0;
          return Role::Deadline;
        }
        step = make_step(Op::Constant32, a, none);
        return Role::Write;
      case Op::SetTimer:
      case Op::StopTimer:
      case Op::TimeLeft:
        return file_.layout.schedule() != 0 && widths_.can_be_columns(step) ? Role::Write
                                                                            : Role::Exit;
      default:
        return is_unheard(program_.host, step.op()) ? Role::Skip : role_of_kernel(step);
    }
  }

  Role role_of_kernel(const KernelCall& step) const {
    const Kernel& kernel = kernels_[step];
    if ((kernel.listed == nullptr && kernel.test == nullptr) || !widths_.can_be_columns(step)) {
      return Role::Exit;
    }
    return kernel.test != nullptr ? Role::Test : Role::Write;
  }

  Role go_back(PathPoint& next) const {
    const Callers& callers = callers_[next.callers];
    next = {callers.return_to, callers.below, next.is_serving};
    return callers.depth == 0 ? Role::End : Role::Skip;
  }

  Role call(std::uint32_t target, PathPoint& next) {
    const std::uint32_t depth = callers_[next.callers].depth;
    if (depth >= std::min(file_.layout.call_depth(), most_expanded_calls)) {
      return Role::Exit;
    }
    next = {target, callers_.number({next.at, next.callers, depth + 1}), next.is_serving};
    return Role::Pass;
  }

  /// Passes over the test of whether `slot` holds an event or a deadline, or else -1.
  void pass_known_test(std::uint32_t slot, bool holds_one, PathPoint& next) const {
    const KernelCall test = decode(file_, next.at);
    const bool is_equal = test.op() == Op::IfEqualI32K;
    if ((is_equal || test.op() == Op::IfNotEqualI32K) && test.operands[3] == slot &&
        (!holds_one || test.operands[1] == none)) {
      const bool matches = !holds_one && test.operands[1] == none;
      next.at = matches == is_equal ? test.operands[0] : next.at + 1;
    }
  }

  Outlook exit_at(PathPoint position) {
    return {.point = points_.number({Way::Exit, {}, position.at, position.callers}),
            .can_exit = true};
  }

  Outlook outlook_of(PathPoint position) {
    const Outlook& outlook = outlooks_[positions_.number(position)];
    return outlook.is_known ? outlook : exit_at(position);
  }

  static void include(Outlook& outlook, const Outlook& other) {
    outlook.passes = std::max(outlook.passes, other.passes);
    outlook.overwritten &= other.overwritten;
    outlook.can_exit = outlook.can_exit || other.can_exit;
    outlook.can_end = outlook.can_end || other.can_end;
  }

  Outlook conclude(const Visit& visit) {
    const PathPoint here = positions_[visit.position];
    switch (visit.role) {
      case Role::Exit:
        return exit_at(here);
      case Role::End:
        return {.point = end_point, .can_end = true};
      case Role::Skip:
        return outlook_of(visit.next);
      case Role::Pass:
        return add_pass(outlook_of(visit.next));
      case Role::Write:
        return guard_division(visit.step, here, add_write(visit.step, outlook_of(visit.next)));
      case Role::Test: {
        const Outlook stays = outlook_of(visit.next);
        return add_test(visit.step, stays, outlook_of(successor(visit, 1)));
      }
      case Role::Deadline:
        return add_deadline(visit);
      default:
        return add_switch(visit);
    }
  }

  static void note_reads(const KernelCall& step, Outlook& outlook) {
    for (std::size_t i = 1; i < step.operands.size(); ++i) {
      outlook.overwritten &= ~words_of(step.operands[i], slot_width(step.op(), i));
    }
  }

  /// Leaves the step out if nothing would see its result.
  Outlook add_write(const KernelCall& step, Outlook after) {
    const std::uint64_t result = words_of(step.operands[0], slot_width(step.op(), 0));
    if (result != 0 && (result & ~after.overwritten) == 0 && !draws(step.op()) &&
        !uses_schedule(step.op())) {
      return after;
    }
    after.overwritten |= result;
    note_reads(step, after);
    after.point = points_.number({Way::Write, step, after.point});
    return after;
  }

  static Outlook add_pass(Outlook after) {
    ++after.passes;
    ++after.uncounted;
    return after;
  }

  /// Counts passes, which may be fewer than none, until `uncounted` are left.
  Outlook count_passes(Outlook after, std::uint32_t uncounted) {
    if (after.can_exit && after.uncounted != uncounted) {
      const std::uint32_t slot = passes_slot(file_.layout);
      after = add_write(make_step(Op::AddI32K, slot, after.uncounted - uncounted, 0, slot), after);
    }
    after.uncounted = uncounted;
    return after;
  }

  Outlook add_deadline(const Visit& visit) {
    const fb::Layout& layout = file_.layout;
    const PathPoint here = positions_[visit.position];
    Outlook idle = outlook_of(visit.next);
    if (idle.point != end_point) {
      idle = add_write(make_step(Op::Constant32, visit.step.operands[0], none), idle);
      if (here.is_serving != 0) {
        idle = add_write(make_step(Op::Move64, layout.now(), layout.clock()), idle);
      }
    }
    const Outlook due = visit.successors == 1 ? exit_at(here) : add_serving(visit);
    return add_test(make_step(Op::IfAtMostF64, 0, wake_slot(layout), layout.clock()), idle, due);
  }

  Outlook add_serving(const Visit& visit) {
    const fb::Layout& layout = file_.layout;
    const Outlook serves = add_write(visit.step, outlook_of(successor(visit, 1)));
    if (layout.delayed_capacity() == 0) {
      return serves;
    }
    return add_test(make_step(Op::IfNotLessI32K, 0, layout.timer_count(), 0, timer_slot(layout)),
                    serves, exit_at(positions_[visit.position]));
  }

  Outlook guard_division(const KernelCall& step, PathPoint here, const Outlook& divides) {
    if (step.op() != Op::FloorDivideI32 && step.op() != Op::ModuloI32) {
      return divides;
    }
    return add_test(make_step(Op::IfEqualI32K, 0, 0, 0, step.operands[2]), divides, exit_at(here));
  }

  Outlook add_test(KernelCall step, Outlook stays, Outlook jumps) {
    const bool spares_jump = jumps.can_exit && (!stays.can_exit || !stays.can_end);
    const std::uint32_t uncounted = spares_jump ? jumps.uncounted : stays.uncounted;
    stays = count_passes(stays, uncounted);
    jumps = count_passes(jumps, uncounted);
    include(stays, jumps);
    if (stays.point != jumps.point) {
      step.operands[0] = 0;
      note_reads(step, stays);
      stays.point =
          points_.number(kernels_[step].sense ? Point{Way::Test, step, stays.point, jumps.point}
                                              : Point{Way::Test, step, jumps.point, stays.point});
    }
    return stays;
  }

  Outlook add_switch(const Visit& visit) {
    Outlook outlook = count_passes(outlook_of(visit.next), 0);
    KernelCall step = visit.step;
    step.operands[0] = case_count_;
    if (visit.successors > cases_.size() - case_count_) {
      has_too_many_cases_ = true;
      return outlook;
    }
    for (std::uint32_t i = 1; i < visit.successors; ++i) {
      const Outlook of_case = count_passes(outlook_of(successor(visit, i)), 0);
      include(outlook, of_case);
      cases_[case_count_++] = of_case.point;
    }
    note_reads(step, outlook);
    outlook.point = points_.number({Way::Switch, step, outlook.point});
    return outlook;
  }

  const gsg_program& program_;
  const File& file_;
  const KernelSet& kernels_;
  const SlotWidths& widths_;
  bool serves_deadlines_;
  Numbering<PathPoint> positions_;
  Numbering<Callers> callers_;
  Numbering<Point> points_;
  /// By the number of a position.
  std::span<Outlook> outlooks_;
  std::span<Visit> visits_;
  std::span<std::uint32_t> cases_;
  std::uint32_t depth_ = 0;
  std::uint32_t case_count_ = 0;
  bool has_too_many_cases_ = false;
};

}  // namespace

Paths find_paths(const gsg_program& program, const KernelSet& kernels, const SlotWidths& widths,
                 Arena& arena) {
  // Expanding calls can multiply the code without bound, so there is a limit on how much.
  const File& file = program.file;
  const std::uint64_t size = file.code.size() + file.jump_targets.size();
  const std::uint64_t limit = size + std::min<std::uint64_t>(7 * size, 1 << 16) + 16;
  const auto find = [&](bool serves_deadlines) {
    PathFinder finder(program, kernels, widths, arena, limit, serves_deadlines);
    return arena.has_failed() ? Paths{} : finder.find();
  };
  // If the code that serves deadlines is too much, the interpreter can have that part.
  const Paths paths = find(true);
  return paths.points.empty() && file.layout.schedule() != 0 ? find(false) : paths;
}

}  // namespace gsg::vm::batch
