#include <array>
#include <utility>

#include "vm/run/handlers.hpp"
#include "vm/run/interpreter.hpp"
#include "vm/run/schedule.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

using schema::OperandKind;

constexpr double never_due = schema::infinity<double>;

/// Whether an opcode only jumps, or computes an int from ints. The clock is never an int, so a tick
/// that runs nothing else takes the same path whatever the time is.
constexpr bool only_steers(Op op) {
  for (const OperandKind kind : schema::operands_of(op)) {
    const bool is_int = kind == OperandKind::InI32 || kind == OperandKind::OutI32 ||
                        kind == OperandKind::ConstantI32;
    const bool is_target = kind >= OperandKind::Forward && kind <= OperandKind::Count;
    if (kind != OperandKind::None && !is_int && !is_target) {
      return false;
    }
  }
  constexpr std::array with_effects{Op::Abandon,   Op::Finish,      Op::FloorDivideI32,
                                    Op::ModuloI32, Op::RandomI32,   Op::NextDeadline,
                                    Op::NextEvent, Op::CancelEvent, Op::NewTicket,
                                    Op::CountUp,   Op::CountUpK,    Op::ItemOffset};
  for (const Op other : with_effects) {
    if (op == other) {
      return false;
    }
  }
  return true;
}

/// Finds out whether a tick with no deadline due would do nothing. It runs the tick with the
/// interpreter's own handlers, and gives up at the first instruction that does more than steer,
/// reads `dt` or would change lasting memory.
class IdleProbe {
 public:
  explicit IdleProbe(const gsg_instance& instance)
      : file_(instance.program->file),
        machine_{.code = file_.code.data(),
                 .memory = memory_of(instance),
                 .program = instance.program,
                 // An idle tick may run a routine more than once, but it does not loop.
                 .passes_left = static_cast<std::uint32_t>(file_.code.size())} {}

  bool is_idle() {
    if (file_.entries.tick() == none) {
      return true;
    }
    for (Flow flow = machine_.jump(file_.entries.tick()); flow != Flow::Ended;) {
      if (!step(flow)) {
        return false;
      }
      machine_.at += flow == Flow::Next ? 1 : 0;
    }
    // Running out of passes is no fault of the instance's.
    return std::exchange(machine_.memory[header::fault], 0) == 0;
  }

 private:
  /// The opcodes that move and compare ints also do so for the bits of a float, such as `dt`.
  bool reads_dt() const {
    const fb::Instruction* at = machine_.at;
    const std::array slots{at->a(), at->b(), at->c(), operand_d(at)};
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (schema::reads_slot(schema::operands_of(op_of(at))[i]) &&
          slots[i] == file_.layout.delta()) {
        return true;
      }
    }
    return false;
  }

  /// Runs one instruction, and takes back a write that changes lasting memory.
  bool step(Flow& flow) {
    const std::uint32_t a = machine_.at->a();
    const bool lasts = schema::writes_slot(schema::operands_of(op_of(machine_.at))[0]) &&
                       a < file_.layout.lasting_bytes();
    const I32 before = lasts ? load<I32>(machine_.memory + a) : 0;
    if (reads_dt() || !steer(flow)) {
      return false;
    }
    if (lasts && load<I32>(machine_.memory + a) != before) {
      store(machine_.memory + a, before);
      return false;
    }
    return true;
  }

  template <Op op>
  GSG_INLINE bool run(Flow& flow) {
    flow = Flow::Next;
    if constexpr (only_steers(op)) {
      flow = execute<op>(machine_);
      return true;
    } else if constexpr (op == Op::NextDeadline || op == Op::NextEvent) {
      store(machine_.memory + machine_.at->a(), I32{-1});
      return true;
    } else {
      // A host call that is not the file's own is one of a profile's counters.
      return op == Op::CallHost && machine_.at->a() >= file_.host_calls.size();
    }
  }

  // NOLINTNEXTLINE(readability-function-size): it is one short case for each opcode.
  bool steer(Flow& flow) {
    switch (op_of(machine_.at)) {
#define GSG_OP(name, a, b, c, d, meaning) \
  case Op::name:                          \
    return run<Op::name>(flow);
#include "schema/opcodes/opcodes.inc"
    }
    return false;
  }

  const File& file_;
  Machine machine_;
};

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
  const bool is_always_idle = can_run(*instance) && instance->program->file.only_serves_deadlines;
  return StandardFloatScope::pin(is_always_idle ? earliest_deadline(*instance)
                                                : probe_for_deadline(*instance));
}
