#pragma once

// A block whose ticks do nothing but advance its clocks falls asleep, and is then ticked without
// looking at its lanes. Waking gives each clock the very bits that ticking would have.
//
// Between two powers of two, doubles are evenly spaced and their bits count the spaces. Adding the
// same `dt` to two of them moves both by as many spaces, if they are an even number of spaces
// apart, so that ties round the same way. Clocks like that form a cohort, and one stands in for
// them all.

#include <array>
#include <cstdint>
#include <span>

#include "gsg/batch.h"

namespace gsg::vm::batch {

struct Cohort {
  /// The stand-in.
  double clock;
  /// Its bits when the block fell asleep.
  std::uint64_t start;
  /// Once it has moved this many spaces, some lane has a deadline due or has reached a power of
  /// two.
  std::uint64_t slack;
};

struct Sleep {
  bool is_asleep;
  /// How many ticks in a row have done nothing, with no change from the host in between.
  std::uint32_t quiet_ticks;
  std::uint32_t cohort_count;
  /// Enough for clocks from a second to eighteen hours.
  std::array<Cohort, 32> cohorts;
};

/// Call it after a tick of all of a block's running lanes. It may leave the block awake.
void try_to_sleep(const gsg_batch& batch, std::uint32_t block);

/// Advances a sleeping block. False, having changed nothing, if it must wake for this tick.
bool sleep_through(Sleep& sleep, double dt);

/// Gives the clocks of a sleeping block the time that they have missed.
void end_sleep(const gsg_batch& batch, std::uint32_t block);

}  // namespace gsg::vm::batch
