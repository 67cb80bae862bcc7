#pragma once

// The schedule: timers and delayed events, linked in the order in which they will be served. A tick
// with nothing due looks at one entry, and since ties are settled on insertion, the order is all
// the history that a hash or a save needs.
//
// In memory: a header, an entry for each timer and then for each delayed event, and the delayed
// events with their payloads.

#include <cstddef>
#include <cstdint>

#include "vm/instance.hpp"

namespace gsg::vm {

struct Deadline {
  double time;
  /// Zero marks an entry that is not in use. Infinity marks a wait that is due on the next tick,
  /// whatever the time: it is then always within tolerance, and ties with all that come after it.
  float tolerance;
  /// An entry's index plus 1, or 0 at the end of a list.
  std::uint32_t next;

  bool is_next_tick() const { return tolerance == schema::infinity<float>; }
  /// The first time on the clock at which it is due.
  double earliest() const { return time - tolerance; }
};

struct DelayedEvent {
  std::uint32_t event;
  std::int32_t id;
};

static_assert(sizeof(Deadline) == schema::timer_bytes);
static_assert(sizeof(DelayedEvent) == schema::event_header_bytes);

/// The offsets of the header's parts. Waits for the next tick have their own list until it begins.
namespace schedule_header {
inline constexpr std::size_t timed = 0;
inline constexpr std::size_t next_tick = 4;
inline constexpr std::size_t last_id = 8;
}  // namespace schedule_header

/// Where the id of the latest delayed event is kept; 0 without a schedule.
inline std::uint32_t last_id_offset(const fb::Layout& layout) {
  return layout.schedule() == 0 ? 0 : layout.schedule() + std::uint32_t{schedule_header::last_id};
}

/// A view of an instance's schedule. A program without one has a schedule of size 0.
class Schedule {
 public:
  Schedule(const fb::Layout& layout, std::uint8_t* memory)
      : layout_(layout),
        start_(memory + layout.schedule()),
        size_(layout.timer_count() + layout.delayed_capacity()) {}
  explicit Schedule(const gsg_instance& instance)
      : Schedule(instance.program->file.layout, memory_of(instance)) {}

  std::uint32_t size() const { return size_; }
  std::uint32_t timer_count() const { return layout_.timer_count(); }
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

  /// The DelayedEvent of an entry past the timers, which its payload follows.
  std::uint8_t* delayed(std::uint32_t index) const {
    const std::size_t stride = sizeof(DelayedEvent) + layout_.payload_bytes();
    return address_of(size_) + (index - timer_count()) * stride;
  }

  /// The first entry of a list; `size()` or more if it is empty.
  std::uint32_t first(std::size_t list) const { return load<std::uint32_t>(header(list)) - 1; }

  /// Where a new entry goes in its list.
  enum class Insertion : std::uint8_t { ByTime, Last };

  void insert(std::uint32_t index, Deadline deadline, Insertion insertion) const;
  void remove(std::uint32_t index) const;
  /// Makes the waits for the next tick due.
  void begin_tick() const;
  /// Empties it, but goes on counting ids.
  void clear() const;

  /// Calls `visit` with each index in use, in the order of serving.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const std::size_t list : {schedule_header::next_tick, schedule_header::timed}) {
      std::uint32_t index = first(list);
      for (std::uint32_t steps = 0; index < size_ && steps < size_; ++steps) {
        const std::uint32_t next = entry(index).next - 1;
        visit(index);
        index = next;
      }
    }
  }

 private:
  std::uint8_t* address_of(std::size_t index) const {
    return start_ + schema::schedule_header_bytes + index * sizeof(Deadline);
  }

  /// The link to the first entry that `stop` accepts, or the one that ends the list.
  template <typename Stop>
  std::uint8_t* find_link(std::size_t list, Stop stop) const;

  const fb::Layout& layout_;
  std::uint8_t* start_;
  std::uint32_t size_;
};

/// The rest of the opcode NextDeadline, once the first timed entry is found to be due. It leaves a
/// fault pending if a delayed event finds the queue full.
std::int32_t serve_deadline(const gsg_instance& instance, std::uint32_t first);

// The opcodes of these names.
void set_timer(const gsg_instance& instance, std::uint32_t timer, double duration);
void stop_timer(const gsg_instance& instance, std::uint32_t timer);
double time_left(const gsg_instance& instance, std::uint32_t timer);
Fault delay_event(const gsg_instance& instance, std::uint32_t event, double delay,
                  std::uint8_t* id_slot);
void cancel_event(const gsg_instance& instance, std::int32_t id);

}  // namespace gsg::vm
