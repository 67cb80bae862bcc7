#pragma once

#include <cstdint>

#include "schema/opcodes/times.hpp"
#include "vm/instance.hpp"

/// One run of an entry, which is also what the host is shown of each call that it makes.
struct gsg_call : gsg::schema::native::Run {
  /// The mode in which callbacks run.
  gsg::vm::FloatMode game_mode;
  /// Null unless the host is listing what waits.
  const gsg::vm::WaitVisitor* visitor;
  const gsg::vm::CallSite* site;
};

namespace gsg::vm {

extern const schema::native::Runner interpreter;

/// Makes the instance busy. The caller holds a StandardFloatScope, gives `call` to a function of
/// the program's runner, and then gives what that returns to `end_call`.
GSG_INLINE void begin_call(gsg_call& call, const gsg_instance& instance, double dt,
                           FloatMode game_mode, const WaitVisitor* visitor = nullptr) {
  const gsg_program& program = *instance.program;
  call.memory = memory_of(instance);
  call.instance = &instance;
  call.linked = &program.linked[game_mode.is_standard() ? 1 : 0];
  call.dt = dt;
  call.passes_left = program.host.budget;
  call.depth = 0;
  call.game_mode = game_mode;
  call.visitor = visitor;
  call.memory[header::busy] = visitor == nullptr ? busy_running : busy_describing;
}

/// Interprets the rest of a call that native code has handed back, and sees to a fault.
gsg_status end_unusual_call(gsg_call& call, std::uint32_t next);

GSG_INLINE gsg_status end_call(gsg_call& call, std::uint32_t next) {
  if (next != schema::native::ended || pending_fault(call.memory) != Fault::None) [[unlikely]] {
    return end_unusual_call(call, next);
  }
  call.memory[header::busy] = busy_not;
  return GSG_OK;
}

/// Runs an entry outside a tick, within a StandardFloatScope.
GSG_INLINE gsg_status run_call(const gsg_instance& instance, std::uint32_t entry,
                               FloatMode game_mode, const WaitVisitor* visitor = nullptr) {
  const schema::native::Code run = instance.program->runner.call;
  gsg_call call;
  begin_call(call, instance, 0, game_mode, visitor);
  return end_call(call, run(call, entry));
}

GSG_INLINE bool is_valid_dt(double dt) {
  return dt >= 0 && dt <= schema::largest_finite<double>;
}

GSG_INLINE schema::TimeSlots time_slots_of(const fb::Layout& layout) {
  return {layout.clock(), layout.now(), layout.delta(), layout.wide() != 0};
}

/// Runs an entry, which may be none, outside a tick.
gsg_status run_entry(const gsg_instance& instance, std::uint32_t entry, std::uint32_t argument = 0,
                     const WaitVisitor* visitor = nullptr);

/// Whether the instance is running, not from inside one of its own calls, and with no upkeep due.
/// Then the status is the only one of the header's first four bytes that is not zero.
GSG_INLINE bool can_run(const gsg_instance& instance) {
  return load<std::uint32_t>(memory_of(instance) + header::status) == GSG_INSTANCE_RUNNING;
}

/// Runs the program's upkeep if any is due and the instance is running. Returns `can_run`.
bool do_upkeep(const gsg_instance& instance);

/// Begins every call that runs the graph.
GSG_INLINE bool get_ready(const gsg_instance& instance) {
  return can_run(instance) || do_upkeep(instance);
}

/// What a call returns when `get_ready` is false.
gsg_status why_not_run(const gsg_instance& instance);

}  // namespace gsg::vm
