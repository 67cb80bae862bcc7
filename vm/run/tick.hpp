#pragma once

// What a tick is, for an instance that is alone and for one among others. All of this is within a
// StandardFloatScope.

#include "vm/run/interpreter.hpp"
#include "vm/run/schedule.hpp"

namespace gsg::vm {

inline constexpr double never_due = schema::infinity<double>;

/// The instance can run.
GSG_INLINE gsg_status run_tick(const gsg_instance& instance, double dt, FloatMode game_mode) {
  const auto tick = instance.program->runner.tick;
  gsg_call call;
  begin_call(call, instance, dt, game_mode);
  return end_call(call, tick(call));
}

/// gsg_tick, for a caller that has checked `dt` and set the mode once for many instances.
GSG_INLINE gsg_status tick_among_many(const gsg_instance& instance, double dt,
                                      FloatMode game_mode) {
  if (can_run(instance)) [[likely]] {
    return run_tick(instance, dt, game_mode);
  }
  // This takes the thread's mode for the game's, and passes it on to callbacks.
  const GameFloatScope floats(game_mode);
  return gsg_tick(&instance, dt);
}

/// The first time on its clock at which a deadline is due, and never a time in the past.
GSG_INLINE double earliest_deadline(const gsg_instance& instance) {
  const fb::Layout& layout = instance.program->file.layout;
  if (layout.schedule() == 0) {
    return never_due;
  }
  const double clock = layout.clock() != 0 ? load<double>(memory_of(instance) + layout.clock()) : 0;
  const Schedule schedule(instance);
  if (schedule.first(schedule_header::next_tick) < schedule.size()) {
    return clock;
  }
  const std::uint32_t first = schedule.first(schedule_header::timed);
  return first < schedule.size() ? schema::greater(clock, schedule.entry(first).earliest())
                                 : never_due;
}

}  // namespace gsg::vm
