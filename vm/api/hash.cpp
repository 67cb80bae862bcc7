#include "schema/format/outline.hpp"
#include "vm/run/schedule.hpp"
#include "vm/value/walker.hpp"

using namespace gsg;
using namespace gsg::vm;

namespace {

/// Covers exactly what a save holds, apart from tickets.
class InstanceHasher {
 public:
  explicit InstanceHasher(const gsg_instance& instance)
      : instance_(instance), program_(*instance.program), memory_(memory_of(instance)) {}

  std::uint64_t hash() {
    const File& file = program_.file;
    add(memory_[header::status]);
    add(memory_[header::fault]);
    // Having been loaded only matters to a graph that has an OnLoad.
    const int ignored = file.upkeep.follows_every_load() != 0 ? 0 : schema::upkeep_after_load;
    if (const auto upkeep = static_cast<std::uint8_t>(memory_[header::upkeep] & ~ignored)) {
      add(upkeep);
    }
    add(clock_of(instance_));
    add(load_or_zero<std::uint64_t>(instance_, file.layout.random()));
    add_fields(file.fields, memory_);
    for (const fb::Cursor& cursor : file.cursors) {
      add_cursor(cursor);
    }
    if (file.layout.schedule() != 0) {
      add_schedule();
    }
    return schema::mix(sum_, 0);
  }

 private:
  /// Each step can be undone, so a change to any one word always changes the hash.
  GSG_INLINE static std::uint64_t with_word(std::uint64_t sum, std::uint64_t word) {
    const std::uint64_t product = (sum ^ word) * 0x9E3779B97F4A7C15;
    return product ^ product >> 32;
  }

  GSG_NOINLINE void add_word(std::uint64_t word) { sum_ = with_word(sum_, word); }

  /// Whoever calls this has already added the size, unless the type fixes it.
  void add_bytes(Bytes bytes) {
    std::uint64_t sum = sum_;
    for (; bytes.size() > sizeof sum; bytes = bytes.subspan(sizeof sum)) {
      sum = with_word(sum, load<std::uint64_t>(bytes.data()));
    }
    std::uint64_t rest = 0;
    for (const std::uint8_t byte : bytes) {
      rest = rest << 8 | byte;
    }
    sum_ = with_word(sum, rest);
  }

  template <typename T>
  GSG_INLINE void add(T number) {
    static_assert(sizeof number <= sizeof(std::uint64_t));
    add_word(bits_of(number));
  }

  void add_fields(std::span<const fb::Field> fields, const std::uint8_t* base) {
    for (const fb::Field& field : fields) {
      const gsg_type& type = program_.types[field.type()];
      const std::uint8_t* address = base + field.offset();
      // Most fields are one word, and are their own canonical bytes.
      if (type.kind <= GSG_INT || has_names(type.kind) ||
          (type.kind == GSG_FLOAT && load<float>(address) == load<float>(address))) {
        sum_ = with_word(sum_, load<std::uint32_t>(address));
        continue;
      }
      const ValueView value = view_at(type, address);
      if (is_sequence(value.type->kind)) {
        add(static_cast<std::uint32_t>(value.bytes.size()));
      }
      const auto add_to = [](void* hasher, const void* bytes, std::size_t size) {
        static_cast<InstanceHasher*>(hasher)->add_bytes(
            {static_cast<const std::uint8_t*>(bytes), size});
      };
      add_canonical_bytes(value, {add_to, this});
    }
  }

  void add_cursor(const fb::Cursor& cursor) {
    const fb::Mark* mark = selected_mark(instance_, cursor);
    if (mark == nullptr) {
      add(std::uint32_t{0});
      return;
    }
    add(load<std::uint32_t>(memory_ + cursor.offset()));
    add(load_or_zero<double>(instance_, cursor.entered_at()));
    add_fields(slice(program_.file.mark_fields, mark->fields()), memory_);
  }

  void add_schedule() {
    const Schedule schedule(instance_);
    add(load<std::int32_t>(schedule.header(schedule_header::last_id)));
    schedule.for_each([&](std::uint32_t index) {
      add(schedule.entry(index).time);
      add(schedule.entry(index).tolerance);
      // Which free entry a delayed event happened to take means nothing.
      const bool is_timer = index < schedule.timer_count();
      add(is_timer ? index : none);
      if (!is_timer) {
        add_delayed(schedule.delayed(index));
      }
    });
  }

  void add_delayed(const std::uint8_t* address) {
    const File& file = program_.file;
    const auto delayed = load<DelayedEvent>(address);
    add(delayed);
    if (delayed.event < file.events.size()) {
      add_fields(slice(file.event_fields, file.events[delayed.event].fields()),
                 address + sizeof delayed);
    }
  }

  const gsg_instance& instance_;
  const gsg_program& program_;
  const std::uint8_t* memory_;
  std::uint64_t sum_ = schema::checksum_start;
};

}  // namespace

uint64_t gsg_hash(const gsg_instance* instance) {
  const StandardFloatScope floats;
  return InstanceHasher(*instance).hash();
}
