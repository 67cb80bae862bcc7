#include <type_traits>

#include "vm/run/formulas.hpp"
#include "vm/run/interpreter.hpp"
#include "vm/run/schedule.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

constexpr double never_due = schema::infinity<double>;

/// Finds out whether a tick with no deadline due would do nothing, by following the tick's code for
/// as long as it only tests and moves ints without changing lasting memory or reading `dt`. The
/// clock is never an int, so that path is the same on every such tick. All else counts as work.
class IdleProbe {
 public:
  explicit IdleProbe(const gsg_instance& instance)
      : file_(instance.program->file), memory_(memory_of(instance)) {}

  bool is_idle() {
    at_ = file_.entries.tick();
    // An idle tick may run a routine more than once, but it does not loop.
    for (std::size_t steps = 0; at_ != none && steps < 4 * file_.code.size(); ++steps) {
      const std::uint32_t index = at_++;
      if (index >= file_.code.size() || !step(&file_.code[index]) || has_read_dt_) {
        return false;
      }
    }
    return at_ == none;
  }

 private:
  I32 get(std::uint32_t slot) const { return load<I32>(memory_ + slot); }

  /// The opcodes that move and compare ints also do so for the bits of a float, such as `dt`.
  template <typename T>
  T operand(std::uint32_t slot) {
    has_read_dt_ = has_read_dt_ || slot == file_.layout.delta();
    return load<T>(memory_ + slot);
  }

  bool put(std::uint32_t slot, I32 value) {
    if (slot < file_.layout.lasting_bytes()) {
      return get(slot) == value;
    }
    store(memory_ + slot, value);
    return true;
  }

  bool jump_if(bool condition, std::uint32_t target) {
    at_ = condition ? target : at_;
    return true;
  }

  std::uint8_t* stack_slot() const {
    return memory_ + file_.layout.operand_bytes() + std::size_t{depth_} * 4;
  }

  bool call(std::uint32_t target) {
    if (depth_ == file_.layout.call_depth()) {
      return false;
    }
    store(stack_slot(), at_);
    ++depth_;
    return jump_if(true, target);
  }

  bool go_back() {
    if (depth_ == 0) {
      return jump_if(true, none);
    }
    --depth_;
    return jump_if(true, load<std::uint32_t>(stack_slot()));
  }

  bool step(const fb::Instruction* at) {
    switch (op_of(at)) {
      case Op::Return:
        return go_back();
      case Op::Call:
        return call(at->a());
      case Op::Jump:
      case Op::Loop:
        return jump_if(true, at->a());
      case Op::JumpIf:
        return jump_if(get(at->b()) != 0, at->a());
      case Op::JumpIfNot:
        return jump_if(get(at->b()) == 0, at->a());
      case Op::Switch: {
        const auto index = static_cast<std::uint32_t>(get(at->b()));
        return index >= at->c() || jump_if(true, file_.jump_targets[at->a() + index]);
      }
      case Op::Pass:
        return true;
      case Op::CallHost:
        // A call that is not the file's own is one of a profile's counters.
        return at->a() >= file_.host_calls.size();
      case Op::NextDeadline:
      case Op::NextEvent:
        return put(at->a(), -1);
      case Op::Constant32:
        return put(at->a(), constant_of<I32>(at));
      default:
        return step_arithmetic(at);
    }
  }

  // NOLINTBEGIN(bugprone-macro-parentheses, bugprone-branch-clone)
  bool step_arithmetic(const fb::Instruction* at) {
    switch (op_of(at)) {
#define GSG_INT_CASE(name, Result, T, action)                              \
  case Op::name:                                                           \
    if constexpr (std::is_same_v<Result, I32> && std::is_same_v<T, I32>) { \
      return action;                                                       \
    }                                                                      \
    return false;
#define GSG_B(T) operand<T>(at->b())
#define GSG_C(T) operand<T>(at->c())
#define GSG_D(T) operand<T>(operand_d(at))
#define GSG_PUT(name, base, Result, T, ...) \
  GSG_INT_CASE(name, Result, T, put(at->a(), static_cast<I32>(Formula<Op::base>::of(__VA_ARGS__))))
#define GSG_TEST(name, base, T, sense, ...) \
  GSG_INT_CASE(name, I32, T, jump_if((Formula<Op::base>::of(__VA_ARGS__) != 0) == sense, at->a()))
#define GSG_OP(name, a, b, c, d, meaning)
#define GSG_UNARY(name, Result, T, formula) GSG_PUT(name, name, Result, T, GSG_B(T))
#define GSG_BINARY(name, Result, T, formula) GSG_PUT(name, name, Result, T, GSG_B(T), GSG_C(T))
#define GSG_BINARY_K(name, base, Result, T) \
  GSG_PUT(name, base, Result, T, GSG_D(T), constant_of<T>(at))
#define GSG_BRANCH(name, base, T, sense) GSG_TEST(name, base, T, sense, GSG_B(T), GSG_C(T))
#define GSG_BRANCH_K(name, base, T, sense) \
  GSG_TEST(name, base, T, sense, GSG_D(T), constant_of<T>(at))
#define GSG_CHAIN(name, outer, inner, T, B, C) \
  GSG_INT_CASE(                                \
      name, T, T,                              \
      put(at->a(), static_cast<I32>(chain<Op::name, Op::outer, Op::inner, T>(memory_, at))))
#include "schema/opcodes/opcodes.inc"
      default:
        return false;
    }
  }
  // NOLINTEND(bugprone-macro-parentheses, bugprone-branch-clone)

  const File& file_;
  std::uint8_t* memory_;
  /// The next instruction; none once the tick has returned.
  std::uint32_t at_ = none;
  std::uint32_t depth_ = 0;
  bool has_read_dt_ = false;
};

/// Whether the tick returns as soon as no deadline is due, as it does in a graph that only waits.
GSG_INLINE bool only_serves_deadlines(const File& file) {
  const std::size_t entry = file.entries.tick();
  if (entry >= file.code.size() || file.code.size() - entry < 3) {
    return false;
  }
  const fb::Instruction* at = &file.code[entry];
  return op_of(at) == Op::NextDeadline && op_of(at + 1) == Op::IfNotEqualI32K &&
         operand_d(at + 1) == at->a() && constant_of<I32>(at + 1) == -1 &&
         op_of(at + 2) == Op::Return;
}

GSG_INLINE double earliest_deadline(const gsg_instance& instance) {
  const fb::Layout& layout = instance.program->file.layout;
  const double clock = layout.clock() != 0 ? load<double>(memory_of(instance) + layout.clock()) : 0;
  const Schedule schedule(instance);
  if (schedule.first(schedule_header::next_tick) < schedule.size()) {
    return clock;
  }
  const std::uint32_t first = schedule.first(schedule_header::timed);
  return first < schedule.size() ? schema::greater(clock, schedule.entry(first).earliest())
                                 : never_due;
}

GSG_NOINLINE double probe_for_deadline(const gsg_instance& instance) {
  if (memory_of(instance)[header::status] != GSG_INSTANCE_RUNNING) {
    return never_due;
  }
  const bool is_idle = can_run(instance) && IdleProbe(instance).is_idle();
  return is_idle ? earliest_deadline(instance) : clock_of(instance);
}

}  // namespace

double gsg_next_deadline(const gsg_instance* instance) {
  const StandardFloatScope floats;
  const bool is_simple = can_run(*instance) && only_serves_deadlines(instance->program->file);
  return StandardFloatScope::pin(is_simple ? earliest_deadline(*instance)
                                           : probe_for_deadline(*instance));
}
