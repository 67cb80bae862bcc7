#pragma once

#include <cstdint>

#include "vm/instance.hpp"

namespace gsg::vm {

/// Runs the bytecode from an entry until it returns, finishes or faults. The instance is busy
/// meanwhile. `visitor` is null unless the host is listing what waits. The caller holds a
/// StandardFloatScope, and callbacks run in its `game_mode`.
gsg_status interpret(const gsg_instance& instance, std::uint32_t entry, double dt,
                     FloatMode game_mode, const WaitVisitor* visitor, Progress progress = {});

/// The same, with the program's native code if it has any.
GSG_INLINE gsg_status run_code(const gsg_instance& instance, std::uint32_t entry, double dt,
                               FloatMode game_mode, const WaitVisitor* visitor = nullptr,
                               Progress progress = {}) {
  return instance.program->run_code(instance, entry, dt, game_mode, visitor, progress);
}

GSG_INLINE bool is_valid_dt(double dt) {
  return dt >= 0 && dt <= schema::largest_finite<double>;
}

GSG_INLINE void set_delta(const fb::Layout& layout, std::uint8_t* memory, std::uint32_t delta_at,
                          double dt) {
  if (delta_at == 0) {
    return;
  }
  if (layout.wide() != 0) {
    store(memory + delta_at, dt);
  } else {
    store(memory + delta_at, static_cast<float>(dt));
  }
}

/// Advances the clock by `dt`, and sets what every entry expects to find.
GSG_INLINE void prepare_call(const gsg_instance& instance, double dt) {
  const fb::Layout& layout = instance.program->file.layout;
  std::uint8_t* memory = memory_of(instance);
  // Read first, since the compiler must assume that any store may change the layout.
  const std::uint32_t clock_at = layout.clock();
  const std::uint32_t now_at = layout.now();
  const std::uint32_t delta_at = layout.delta();
  if (clock_at != 0) {
    const double clock = load<double>(memory + clock_at) + dt;
    store(memory + clock_at, clock);
    if (now_at != 0) {
      store(memory + now_at, clock);
    }
  }
  set_delta(layout, memory, delta_at, dt);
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
