#pragma once

// The event queue: a ring in scratch memory, after the index of its oldest entry and its count.
// An entry is the event, who sent it, and a payload.

#include <cstdint>

#include "vm/run/interpreter.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm {

inline constexpr std::uint32_t queue_count_offset = 4;

/// The host only hears the events that the graph sends. Raised ones go ahead of all others.
enum class Sender : std::uint32_t { Host, Graph, GraphRaising };

/// Begins an entry.
struct QueuedEvent {
  std::uint32_t event;
  Sender sender;
};

static_assert(sizeof(QueuedEvent) == schema::event_header_bytes);

/// The entry at a position, counting from the oldest; null if there are not that many.
const std::uint8_t* queue_entry(const gsg_instance& instance, std::uint32_t position);

/// Only a fault leaves events in the queue between calls, until the instance next runs.
GSG_INLINE bool has_leftover_events(const gsg_instance& instance) {
  return !can_run(instance) && queue_entry(instance, 0) != nullptr;
}

/// Adds an entry and returns its payload for the caller to fill; null if the queue is full.
std::uint8_t* enqueue(const gsg_instance& instance, std::uint32_t event, Sender sender);

/// Whether values from the host may be given to `write_payload`.
gsg_status check_event_fields(gsg_ports declared, std::span<const gsg_value> given);

/// Fills a payload with checked values. A field that is empty or not given has its default.
void write_payload(const gsg_instance& instance, const fb::Event& event,
                   std::span<const gsg_value> given, std::uint8_t* payload);

/// Checks values from the host, and makes them the fields of the event that is about to run.
gsg_status fill_inbox(const gsg_instance& instance, std::uint32_t event,
                      std::span<const gsg_value> given);

/// The same in one go, if every field is given and is just bits. Otherwise it is false,
/// and the inbox, which means nothing between calls, may be partly written.
GSG_INLINE bool fill_inbox_quickly(const gsg_instance& instance, const fb::Event& event,
                                   std::span<const gsg_value> given) {
  const gsg_program& program = *instance.program;
  const std::span<const fb::Field> fields = slice(program.file.event_fields, event.fields());
  if (given.size() != fields.size()) {
    return false;
  }
  std::uint8_t* inbox = memory_of(instance) + program.file.layout.inbox();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (given[i].data == nullptr || !is_just_bits(program.types[fields[i].type()], given[i])) {
      return false;
    }
    copy_words(inbox + fields[i].offset(), given[i].data, given[i].size);
  }
  return true;
}

/// gsg_send, for a caller that has set the floating-point mode once for many events.
GSG_INLINE gsg_status send_among_many(const gsg_instance& instance, std::uint32_t event,
                                      std::span<const gsg_value> given, FloatMode game_mode) {
  const std::span<const fb::Event> events = instance.program->file.events;
  if (event >= events.size() || !can_run(instance)) [[unlikely]] {
    const GameFloatScope floats(game_mode);
    return gsg_send(&instance, event, given.data(), given.size());
  }
  const std::uint32_t entry = events[event].entry();
  if (!fill_inbox_quickly(instance, events[event], given)) {
    if (const gsg_status status = fill_inbox(instance, event, given); status != GSG_OK) {
      return status;
    }
  }
  return entry == none ? GSG_OK : run_call(instance, entry, game_mode);
}

/// Copies the payload that the bytecode has written, if it has any.
void copy_outbox(const gsg_instance& instance, std::uint8_t* payload);

// The opcodes SendEvent, RaiseEvent, NextEvent and Finish.
Fault send_outbox(const gsg_instance& instance, std::uint32_t event, Sender sender = Sender::Graph);
std::int32_t next_event(const gsg_instance& instance, FloatMode game_mode);
void finish(const gsg_instance& instance, FloatMode game_mode);

}  // namespace gsg::vm
