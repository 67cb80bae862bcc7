#pragma once

// The schedule: timers and delayed events, linked in the order in which they will be served. A tick
// with nothing due looks at one entry, and since ties are settled on insertion, the order is all
// the history that a hash or a save needs.
//
// In memory: a header, an entry for each timer and then for each delayed event, and the delayed
// events with their payloads.

#include <cstddef>
#include <cstdint>

#include "schema/opcodes/deadlines.hpp"
#include "vm/instance.hpp"

namespace gsg::vm {

using schema::Deadline;
namespace schedule_header = schema::schedule_header;

struct DelayedEvent {
  std::uint32_t event;
  std::int32_t id;
};

static_assert(sizeof(DelayedEvent) == schema::event_header_bytes);

/// Where the id of the latest delayed event is kept; 0 without a schedule.
inline std::uint32_t last_id_offset(const fb::Layout& layout) {
  return layout.schedule() == 0 ? 0 : layout.schedule() + std::uint32_t{schedule_header::last_id};
}

/// A view of an instance's schedule. A program without one has a schedule of size 0.
class Schedule : public schema::Deadlines {
 public:
  Schedule(const fb::Layout& layout, std::uint8_t* memory)
      : Deadlines(memory + layout.schedule(), layout.timer_count() + layout.delayed_capacity()),
        layout_(layout) {}
  explicit Schedule(const gsg_instance& instance)
      : Schedule(instance.program->file.layout, memory_of(instance)) {}

  std::uint32_t timer_count() const { return layout_.timer_count(); }

  /// The DelayedEvent of an entry past the timers, which its payload follows.
  std::uint8_t* delayed(std::uint32_t index) const {
    const std::size_t stride = sizeof(DelayedEvent) + layout_.payload_bytes();
    return address_of(size()) + (index - timer_count()) * stride;
  }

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
      for (std::uint32_t steps = 0; index < size() && steps < size(); ++steps) {
        const std::uint32_t next = entry(index).next - 1;
        visit(index);
        index = next;
      }
    }
  }

 private:
  /// The link to the first entry that `stop` accepts, or the one that ends the list.
  template <typename Stop>
  std::uint8_t* find_link(std::size_t list, Stop stop) const;

  const fb::Layout& layout_;
};

/// For an instance that `has_waits_for_tick`.
void begin_tick(const schema::native::Run& run);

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
