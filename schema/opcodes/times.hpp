#pragma once

// What every entry expects to find of the time. The interpreter has the offsets from the program's
// layout, and native code has them as constants.

#include <cstdint>

#include "schema/opcodes/scalars.hpp"

namespace gsg::schema {

/// Offsets into an instance, where 0 is a slot that the program lacks.
struct TimeSlots {
  std::uint32_t clock;
  std::uint32_t now;
  std::uint32_t delta;
  bool is_delta_wide;
};

GSG_INLINE void set_delta(std::uint8_t* memory, const TimeSlots& slots, double dt) {
  if (slots.delta == 0) {
    return;
  }
  if (slots.is_delta_wide) {
    store(memory + slots.delta, dt);
  } else {
    store(memory + slots.delta, static_cast<float>(dt));
  }
}

/// Advances the clock by `dt`, which is 0 outside a tick.
GSG_INLINE void set_times(std::uint8_t* memory, const TimeSlots& slots, double dt) {
  if (slots.clock != 0) {
    const double clock = load<double>(memory + slots.clock) + dt;
    store(memory + slots.clock, clock);
    if (slots.now != 0) {
      store(memory + slots.now, clock);
    }
  }
  set_delta(memory, slots, dt);
}

}  // namespace gsg::schema
