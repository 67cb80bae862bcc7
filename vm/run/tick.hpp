#pragma once

// What a tick is, for an instance that is alone and for one in a world. Both functions expect a
// StandardFloatScope, and an instance that can run.

#include "vm/run/interpreter.hpp"
#include "vm/run/schedule.hpp"

namespace gsg::vm {

inline constexpr double never_due = schema::infinity<double>;

GSG_INLINE gsg_status run_tick(const gsg_instance& instance, double dt, FloatMode game_mode) {
  const File& file = instance.program->file;
  prepare_call(instance, dt);
  if (file.layout.schedule() != 0) {
    const Schedule schedule(instance);
    if (schedule.first(schedule_header::next_tick) != none) {
      schedule.begin_tick();
    }
  }
  const std::uint32_t entry = file.entries.tick();
  return entry == none ? GSG_OK : run_code(instance, entry, dt, game_mode);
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
