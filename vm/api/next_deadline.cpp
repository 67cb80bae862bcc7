#include <array>

#include "vm/run/idle_probe.hpp"
#include "vm/run/tick.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

using schema::OperandKind;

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

/// What the core lets an idle tick do. It keeps to few opcodes, since each is code in every game.
struct OnlySteering {
  static constexpr bool runs(Op op) { return only_steers(op); }

  /// The opcodes that move and compare ints also do so for the bits of a float, such as `dt`.
  static bool permits(const Machine& machine) {
    const std::array operands = raw_operands(machine.at);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (schema::reads_slot(schema::operands_of(op_of(machine.at))[i]) &&
          operands[i] == machine.file().layout.delta()) {
        return false;
      }
    }
    return true;
  }
};

GSG_NOINLINE double probe_for_deadline(const gsg_instance& instance) {
  if (memory_of(instance)[header::status] != GSG_INSTANCE_RUNNING) {
    return never_due;
  }
  // An idle tick may run a routine more than once, but it does not loop.
  const auto passes = static_cast<std::uint32_t>(instance.program->file.code.size());
  const bool is_idle = can_run(instance) && IdleProbe(instance, OnlySteering(), passes).is_idle();
  return is_idle ? earliest_deadline(instance) : clock_of(instance);
}

}  // namespace

double gsg_next_deadline(const gsg_instance* instance) {
  const StandardFloatScope floats;
  const bool is_always_idle = can_run(*instance) && instance->program->file.only_serves_deadlines;
  return StandardFloatScope::pin(is_always_idle ? earliest_deadline(*instance)
                                                : probe_for_deadline(*instance));
}
