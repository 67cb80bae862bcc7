#pragma once

// The schedule's entries, and the common cases of the opcodes that use them, which the interpreter
// and native code share. vm/run/schedule.hpp describes the schedule and has the rest.

#include <cstddef>
#include <cstdint>

#include "schema/format/layout.hpp"
#include "schema/math/exact.hpp"
#include "schema/opcodes/scalars.hpp"

namespace gsg::schema {

struct Deadline {
  double time;
  /// Zero marks an entry that is not in use. Infinity marks a wait that is due on the next tick,
  /// whatever the time: it is then always within tolerance, and ties with all that come after it.
  float tolerance;
  /// An entry's index plus 1, or 0 at the end of a list.
  std::uint32_t next;

  bool is_next_tick() const { return tolerance == infinity<float>; }
  /// The first time on the clock at which it is due.
  double earliest() const { return time - tolerance; }
  /// The time that new deadlines count from while it is served.
  double moment(double clock) const { return clock > time + tolerance ? time : clock; }
};

static_assert(sizeof(Deadline) == timer_bytes);

/// The offsets of the header's parts. Waits for the next tick have their own list until it begins.
namespace schedule_header {
inline constexpr std::size_t timed = 0;
inline constexpr std::size_t next_tick = 4;
inline constexpr std::size_t last_id = 8;
}  // namespace schedule_header

GSG_INLINE Deadline deadline_after(double now, double duration) {
  // This keeps an endless wait's tolerance finite.
  constexpr double max_tolerance = 1e30;
  // The ratio is a power of two, so fusing the product with the sum would change nothing.
  const double tolerance = lesser(tolerance_floor + duration * tolerance_ratio, max_tolerance);
  if (duration > tolerance) {
    return {now + duration, static_cast<float>(tolerance), 0};
  }
  return {now, infinity<float>, 0};
}

/// A view of a schedule's header and entries.
class Deadlines {
 public:
  Deadlines(std::uint8_t* start, std::uint32_t size) : start_(start), size_(size) {}

  std::uint32_t size() const { return size_; }
  std::uint8_t* header(std::size_t part) const { return start_ + part; }

  // An entry is read and written a member at a time. A wide read of narrow writes would stall.
  Deadline entry(std::uint32_t index) const {
    const std::uint8_t* at = address_of(index);
    return {load<double>(at), load<float>(at + offsetof(Deadline, tolerance)),
            load<std::uint32_t>(at + offsetof(Deadline, next))};
  }

  void set_entry(std::uint32_t index, const Deadline& deadline) const {
    std::uint8_t* at = address_of(index);
    store(at, deadline.time);
    store(at + offsetof(Deadline, tolerance), deadline.tolerance);
    store(at + offsetof(Deadline, next), deadline.next);
  }

  bool is_in_use(std::uint32_t index) const { return entry(index).tolerance != 0; }

  /// The first entry of a list; `size()` or more if it is empty.
  std::uint32_t first(std::size_t list) const { return load<std::uint32_t>(header(list)) - 1; }

  bool has_waits_for_tick() const {
    return load<std::uint32_t>(header(schedule_header::next_tick)) != 0;
  }

  /// Whether the first timed entry, which is `index`, is there and is due.
  GSG_INLINE bool is_due(std::uint32_t index, double clock) const {
    return index < size_ && clock >= entry(index).earliest();
  }

  /// Removes that entry, and gives its `moment`.
  GSG_INLINE double take_due(std::uint32_t index, double clock) const {
    const Deadline deadline = entry(index);
    store(header(schedule_header::timed), deadline.next);
    set_entry(index, {});
    return deadline.moment(clock);
  }

  /// Most instances wait for one thing at a time. False, with nothing changed, if this one doesn't.
  GSG_INLINE bool set_lone_timer(std::uint32_t timer, const Deadline& deadline) const {
    // A branch lets the processor read the list before the deadline's arithmetic is done.
    return deadline.is_next_tick() ? set_lone_timer_in(schedule_header::next_tick, timer, deadline)
                                   : set_lone_timer_in(schedule_header::timed, timer, deadline);
  }

 protected:
  std::uint8_t* address_of(std::size_t index) const {
    return start_ + schedule_header_bytes + index * sizeof(Deadline);
  }

 private:
  GSG_INLINE bool set_lone_timer_in(std::size_t list, std::uint32_t timer,
                                    const Deadline& deadline) const {
    if (is_in_use(timer) || load<std::uint32_t>(header(list)) != 0) [[unlikely]] {
      return false;
    }
    set_entry(timer, deadline);
    store(header(list), timer + 1);
    return true;
  }

  std::uint8_t* start_;
  std::uint32_t size_;
};

}  // namespace gsg::schema
