#include "vm/run/events.hpp"

#include <algorithm>

#include "vm/run/schedule.hpp"
#include "vm/value/walker.hpp"

namespace gsg::vm {
namespace {

class Queue {
 public:
  explicit Queue(const gsg_instance& instance)
      : layout_(instance.program->file.layout),
        start_(memory_of(instance) + layout_.queue()),
        capacity_(layout_.queue() == 0 ? 0 : layout_.queue_capacity()),
        oldest_(load<std::uint32_t>(start_)),
        count_(std::min(load<std::uint32_t>(start_ + queue_count_offset), capacity_)) {
    if (oldest_ >= capacity_) {
      oldest_ = 0;
    }
  }

  /// Each returns an entry, or null.
  std::uint8_t* push(Sender sender) const {
    if (count_ == capacity_) {
      return nullptr;
    }
    store(start_ + queue_count_offset, count_ + 1);
    std::uint32_t position = count_;
    for (; sender == Sender::GraphRaising && position > 0; --position) {
      if (load<QueuedEvent>(entry(position - 1)).sender == Sender::GraphRaising) {
        break;
      }
      std::memmove(entry(position), entry(position - 1), entry_bytes());
    }
    return entry(position);
  }

  const std::uint8_t* pop() const {
    if (count_ == 0) {
      return nullptr;
    }
    store(start_, oldest_ + 1);
    store(start_ + queue_count_offset, count_ - 1);
    return entry(0);
  }

  std::uint32_t count() const { return count_; }
  const std::uint8_t* peek(std::uint32_t position) const {
    return position < count_ ? entry(position) : nullptr;
  }

 private:
  std::size_t entry_bytes() const { return schema::event_header_bytes + layout_.payload_bytes(); }

  /// Counts from the oldest.
  std::uint8_t* entry(std::uint32_t position) const {
    const std::uint32_t index = oldest_ + position;
    return start_ + schema::queue_header_bytes +
           (index < capacity_ ? index : index - capacity_) * entry_bytes();
  }

  const fb::Layout& layout_;
  std::uint8_t* start_;
  std::uint32_t capacity_;
  std::uint32_t oldest_;
  std::uint32_t count_;
};

}  // namespace

const std::uint8_t* queue_entry(const gsg_instance& instance, std::uint32_t position) {
  return Queue(instance).peek(position);
}

std::uint8_t* enqueue(const gsg_instance& instance, std::uint32_t event, Sender sender) {
  std::uint8_t* entry = Queue(instance).push(sender);
  if (entry == nullptr) {
    return nullptr;
  }
  store(entry, QueuedEvent{event, sender});
  return entry + sizeof(QueuedEvent);
}

gsg_status check_event_fields(gsg_ports declared, std::span<const gsg_value> given) {
  if (given.size() > declared.count) {
    return GSG_ERROR_INDEX;
  }
  for (std::size_t i = 0; i < given.size(); ++i) {
    const gsg_status status =
        given[i].data == nullptr ? GSG_OK : check_value(*declared.at[i].type, given[i]);
    if (status != GSG_OK) {
      return status;
    }
  }
  return GSG_OK;
}

void write_payload(const gsg_instance& instance, const fb::Event& event,
                   std::span<const gsg_value> given, std::uint8_t* payload) {
  const gsg_program& program = *instance.program;
  const std::span<const fb::Field> fields = slice(program.file.event_fields, event.fields());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const gsg_type& type = program.types[fields[i].type()];
    const gsg_value value =
        i < given.size() && given[i].data != nullptr
            ? given[i]
            : view_any_value(instance, type, program.file.places[event.defaults() + i].offset());
    set_contents(type, payload + fields[i].offset(), value.data, value.size);
  }
}

gsg_status fill_inbox(const gsg_instance& instance, std::uint32_t event,
                      std::span<const gsg_value> given) {
  const gsg_program& program = *instance.program;
  const gsg_status status = check_event_fields(program.info.events[event].fields, given);
  if (status == GSG_OK) {
    write_payload(instance, program.file.events[event], given,
                  memory_of(instance) + program.file.layout.inbox());
  }
  return status;
}

void copy_outbox(const gsg_instance& instance, std::uint8_t* payload) {
  const fb::Layout& layout = instance.program->file.layout;
  if (layout.outbox() != 0) {
    std::memmove(payload, memory_of(instance) + layout.outbox(), layout.payload_bytes());
  }
}

Fault send_outbox(const gsg_instance& instance, std::uint32_t event, Sender sender) {
  std::uint8_t* payload = enqueue(instance, event, sender);
  if (payload == nullptr) {
    return Fault::QueueFull;
  }
  copy_outbox(instance, payload);
  return Fault::None;
}

std::int32_t next_event(const gsg_instance& instance, FloatMode game_mode) {
  const gsg_program& program = *instance.program;
  const std::uint8_t* entry = Queue(instance).pop();
  if (entry == nullptr) {
    return -1;
  }
  const auto queued = load<QueuedEvent>(entry);
  if (queued.event >= program.file.events.size()) {
    return -1;
  }
  const fb::Layout& layout = program.file.layout;
  std::memmove(memory_of(instance) + layout.inbox(), entry + sizeof queued, layout.payload_bytes());
  if (queued.sender != Sender::Host && program.host.on_event != nullptr) {
    const GameFloatScope floats(game_mode);
    program.host.on_event(&instance, queued.event, program.host.user);
  }
  return static_cast<std::int32_t>(queued.event);
}

void finish(const gsg_instance& instance, FloatMode game_mode) {
  // This comes first, so that the host can't add to the queue while it hears what is left.
  memory_of(instance)[header::status] = GSG_INSTANCE_FINISHED;
  for (std::uint32_t left = Queue(instance).count(); left > 0; --left) {
    next_event(instance, game_mode);
  }
  Schedule(instance).clear();
}

}  // namespace gsg::vm
