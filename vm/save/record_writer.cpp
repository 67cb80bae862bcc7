#include "vm/save/record_writer.hpp"

#include "vm/save/conversion.hpp"

namespace gsg::vm::save {

void RecordWriter::add_bytes(const void* bytes, std::size_t size) {
  if (buffer_ != nullptr && size > 0) {
    std::memcpy(buffer_ + size_, bytes, size);
  }
  size_ += size;
}

void RecordWriter::end_block(std::size_t start) {
  if (buffer_ != nullptr) {
    store(buffer_ + start - sizeof(std::uint32_t), static_cast<std::uint32_t>(size_ - start));
  }
}

void RecordWriter::add_identity(std::uint8_t tag, std::uint32_t holding, bool is_untouched) {
  const Identity identity = holdings.identity(holding);
  add(tag);
  add_text(identity.key);
  add(holding);
  add(identity.owner);
  add(static_cast<std::uint8_t>(identity.role));
  add(static_cast<std::uint8_t>(is_untouched));
  // Equal texts are stored once in a program, so this finds a name that is the key.
  add_text(identity.name == identity.key ? "" : identity.name);
  add_text(identity.part);
}

void RecordWriter::add_value(ValueView value) {
  const gsg_type& type = *value.type;
  add(header_of(type));
  if (is_nested(type)) {
    Parts parts(value);
    std::size_t index = 0;
    for (ValueView part; parts.next(part); ++index) {
      add_block([&] {
        if (type.kind == GSG_STRUCT) {
          const gsg_field& field = type.fields[index];
          add_text(field.name);
          add_text(field.earlier_names.count > 0 ? field.earlier_names.at[0] : "");
        }
        add_value(part);
      });
    }
  } else if (const gsg_type& element = element_of(type); has_names(element.kind)) {
    for (std::size_t at = 0; at < value.bytes.size(); at += element.size) {
      const auto index = load<std::uint32_t>(&value.bytes[at]);
      add_text(index < element.values.count ? element.values.at[index] : "");
    }
  } else {
    const auto add_to = [](void* writer, const void* bytes, std::size_t size) {
      static_cast<RecordWriter*>(writer)->add_bytes(bytes, size);
    };
    add_canonical_bytes(value, {add_to, this});
  }
}

void RecordWriter::begin_mark(std::uint32_t mark, const MarkState& state) {
  add_text(holdings.host_type(mark));
  add_text(state.outer == none ? "" : holdings.identity(state.outer).key);
  add(static_cast<std::uint8_t>((state.has_timer ? mark_has_timer : 0) |
                                (state.awaits_entry ? mark_awaits_entry : 0)));
  add(state.entered_at);
  add(state.ticket);
}

void RecordWriter::end_mark(const MarkState& state) {
  const bool has_link = state.idle_link != none;
  add(has_link ? holdings.identity(state.idle_link).owner : none);
  add_text(has_link ? holdings.identity(state.idle_link).part : "");
}

void RecordWriter::add_section(const fb::Section& section) {
  const std::span<const fb::Element> elements = slice(holdings.file.outline, section.elements());
  add(section.elements().first());
  add_block([&] { add_bytes(elements.data(), elements.size_bytes()); });
}

}  // namespace gsg::vm::save
