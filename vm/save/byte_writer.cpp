#include "vm/save/byte_writer.hpp"

#include "vm/save/conversion.hpp"

namespace gsg::vm::save {

std::uint8_t* ByteWriter::add_room(std::size_t size) {
  size_ += size;
  return has_room() ? buffer_ + (size_ - size) : nullptr;
}

void ByteWriter::add_bytes(const void* bytes, std::size_t size) {
  if (std::uint8_t* room = add_room(size); room != nullptr && size > 0) {
    std::memcpy(room, bytes, size);
  }
}

void ByteWriter::end_block(std::size_t start) {
  if (has_room()) {
    store(buffer_ + start - sizeof(std::uint32_t), static_cast<std::uint32_t>(size_ - start));
  }
}

void ByteWriter::add_value(const ValueView& value) {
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
      static_cast<ByteWriter*>(writer)->add_bytes(bytes, size);
    };
    add_canonical_bytes(value, {add_to, this});
  }
}

}  // namespace gsg::vm::save
