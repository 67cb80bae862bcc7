#include "vm/run/host_call.hpp"
#include "vm/run/schedule.hpp"
#include "vm/save/matching.hpp"
#include "vm/value.hpp"

namespace gsg::vm::save {
namespace {

/// Writes a save to a buffer that is large enough. Without one, it only measures.
class SaveWriter {
 public:
  SaveWriter(const gsg_instance& instance, std::uint8_t* buffer)
      : instance_(instance),
        program_(*instance.program),
        file_(program_.file),
        memory_(memory_of(instance)),
        buffer_(buffer) {}

  std::size_t write() {
    add_header();
    add_fields(file_.fields, memory_);
    add_block([&] {
      for (const fb::Cursor& cursor : file_.cursors) {
        add_selected_mark(cursor);
      }
    });
    add_block([&] { Schedule(instance_).for_each([&](std::uint32_t i) { add_deadline(i); }); });
    add(buffer_ != nullptr ? schema::checksum(buffer_, size_) : 0);
    return size_;
  }

 private:
  void add_bytes(const void* bytes, std::size_t size) {
    if (buffer_ != nullptr) {
      std::memcpy(buffer_ + size_, bytes, size);
    }
    size_ += size;
  }

  template <typename T>
  void add(T value) {
    add_bytes(&value, sizeof value);
  }

  void add_text(const char* text) { add_bytes(text, std::strlen(text) + 1); }

  template <typename Fill>
  void add_block(Fill fill) {
    add(std::uint32_t{0});
    const std::size_t start = size_;
    fill();
    if (buffer_ != nullptr) {
      store(buffer_ + start - sizeof(std::uint32_t), static_cast<std::uint32_t>(size_ - start));
    }
  }

  template <typename Fill>
  void add_record(std::uint8_t tag, std::uint32_t key, Fill fill) {
    add_block([&] {
      add(tag);
      add_text(program_.text(key));
      fill();
    });
  }

  void add_header() {
    const fb::Layout& layout = file_.layout;
    add(Header{.identifier = identifier,
               .version = version,
               .status = memory_[header::status],
               .has_generator = layout.random() != 0,
               .clock = clock_of(instance_),
               .generator = load_or_zero<std::uint64_t>(instance_, layout.random()),
               .tickets = load_or_zero<std::uint32_t>(instance_, layout.tickets()),
               .last_event_id = load_or_zero<std::int32_t>(instance_, last_id_offset(layout))});
  }

  void add_value(const gsg_type& type, const std::uint8_t* address) {
    const gsg_type& element = element_of(type);
    add(ValueHeader{static_cast<std::uint8_t>(type.kind), static_cast<std::uint8_t>(element.kind),
                    element.wide});
    if (!has_names(element.kind)) {
      visit_canonical(type, address,
                      [&](const void* bytes, std::size_t size) { add_bytes(bytes, size); });
      return;
    }
    const std::span<const std::uint8_t> indices = contents(type, address);
    for (std::size_t at = 0; at < indices.size(); at += element.size) {
      const auto index = load<std::uint32_t>(&indices[at]);
      add_text(index < element.values.count ? element.values.at[index] : "");
    }
  }

  void add_fields(std::span<const fb::Field> fields, const std::uint8_t* base) {
    add_block([&] {
      for (const fb::Field& field : fields) {
        add_record(tag_value, field.key(),
                   [&] { add_value(program_.types[field.type()], base + field.offset()); });
      }
    });
  }

  void add_selected_mark(const fb::Cursor& cursor) {
    const fb::Mark* mark = selected_mark(instance_, cursor);
    if (mark == nullptr) {
      return;
    }
    add_record(tag_of(cursor), mark->key(), [&] {
      const MarkShape shape = shape_of(program_, *mark);
      add_text(shape.name);
      add_text(shape.host_type);
      add_text(shape.parent);
      add(static_cast<std::uint8_t>(shape.has_timer));
      // A state whose entry nothing timed counts as just entered.
      add(cursor.entered_at() != 0 ? load<double>(memory_ + cursor.entered_at())
                                   : clock_of(instance_));
      const CallSite* site = waiting_site(program_, mark);
      add(load_or_zero<gsg_ticket>(instance_, site != nullptr ? site->ticket : 0));
      add_fields(slice(file_.mark_fields, mark->fields()), memory_);
    });
  }

  void add_deadline(std::uint32_t index) {
    const Schedule schedule(instance_);
    const auto add_time = [&] {
      add(schedule.entry(index).time);
      add(schedule.entry(index).tolerance);
    };
    if (index < schedule.timer_count()) {
      const fb::Cursor* owner = cursors_.find([&](const fb::Cursor& cursor) {
        const fb::Mark* mark = selected_mark(instance_, cursor);
        return mark != nullptr && mark->timer() == index;
      });
      if (owner != nullptr) {
        add_record(tag_timer, selected_mark(instance_, *owner)->key(), add_time);
      }
      return;
    }
    const auto delayed = load<DelayedEvent>(schedule.delayed(index));
    if (delayed.event < file_.events.size()) {
      const fb::Event& event = file_.events[delayed.event];
      add_record(tag_delayed_event, event.name(), [&] {
        add_time();
        add(delayed.id);
        add_fields(slice(file_.event_fields, event.fields()),
                   schedule.delayed(index) + sizeof delayed);
      });
    }
  }

  const gsg_instance& instance_;
  const gsg_program& program_;
  const File& file_;
  const std::uint8_t* memory_;
  std::uint8_t* buffer_;
  std::size_t size_ = 0;
  Finder<fb::Cursor> cursors_{file_.cursors};
};

}  // namespace
}  // namespace gsg::vm::save

gsg_status gsg_save(const gsg_instance* instance, void* buffer, size_t capacity, size_t* size) {
  using namespace gsg::vm;
  if (is_busy(*instance) || gsg_get_status(instance) == GSG_INSTANCE_FAULTED) {
    return why_not_run(*instance);
  }
  *size = save::SaveWriter(*instance, nullptr).write();
  if (buffer == nullptr || capacity < *size) {
    return GSG_ERROR_CAPACITY;
  }
  save::SaveWriter(*instance, static_cast<std::uint8_t*>(buffer)).write();
  return GSG_OK;
}
