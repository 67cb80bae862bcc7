#include "vm/value/value.hpp"

#include <algorithm>

#include "vm/value/string_list.hpp"

namespace gsg::vm {

std::uint32_t real_bytes(const gsg_type& type) {
  const gsg_type& element = element_of(type);
  if (has_components(element.kind)) {
    return element.wide ? 8 : 4;
  }
  return element.kind == GSG_FLOAT || element.kind == GSG_DOUBLE ? element.size : 0;
}

GSG_NOINLINE Bytes contents(const gsg_type& type, const std::uint8_t* address) {
  if (!is_sequence(type.kind)) {
    return {address, type.size};
  }
  const std::uint32_t length = std::min(load<std::uint32_t>(address), type.capacity);
  if (is_string_list(type)) {
    const std::size_t packed = load<std::uint32_t>(address + schema::packed_size_start);
    const std::size_t room = length == 0 ? 0 : packed_room(type);
    return {address + schema::items_start, std::min(packed, room)};
  }
  if (has_items(type.kind)) {
    return {address + schema::items_start, std::size_t{length} * type.item->size};
  }
  return {address + schema::text_start, length};
}

namespace {

GSG_NOINLINE void set_any_contents(const gsg_type& type, std::uint8_t* address, const void* bytes,
                                   std::size_t size) {
  if (is_text(type.kind)) {
    std::memmove(address + schema::text_start, bytes, size);
    store(address, static_cast<std::uint32_t>(size));
  } else if (is_string_list(type)) {
    std::uint8_t* packed = address + schema::items_start;
    std::memmove(packed, bytes, size);
    store(address, count_strings({packed, size}));
    store(address + schema::packed_size_start, static_cast<std::uint32_t>(size));
  } else if (has_items(type.kind)) {
    std::memmove(address + schema::items_start, bytes, size);
    store(address, static_cast<std::uint32_t>(size / type.item->size));
  } else {
    std::memmove(address, bytes, size);
  }
}

}  // namespace

void set_contents(const gsg_type& type, std::uint8_t* address, const void* bytes,
                  std::size_t size) {
  constexpr std::size_t word = sizeof(std::uint32_t);
  if (is_sequence(type.kind) || size - 1 >= 8 * word || size % word != 0) {
    set_any_contents(type, address, bytes, size);
  } else {
    copy_words(address, bytes, size);
  }
}

void clear_value(const gsg_type& type, std::uint8_t* address) {
  std::memset(address, 0, is_sequence(type.kind) ? sizeof(std::uint32_t) : type.size);
}

GSG_NOINLINE gsg_value view_constant(const gsg_type& type, const std::uint8_t* address) {
  const std::span<const std::uint8_t> bytes = contents(type, address);
  return {type.kind, element_of(type).kind, bytes.data(), bytes.size()};
}

GSG_NOINLINE gsg_value view_stored(const gsg_type& type, std::uint8_t* address) {
  const gsg_value value = view_constant(type, address);
  // Only the host needs a string's terminator, so nothing writes one until the host looks.
  if (is_text(type.kind)) {
    address[schema::text_start + value.size] = 0;
  }
  // A damaged snapshot must not make the host read past the last item.
  if (is_string_list(type) && value.size > 0) {
    address[schema::items_start + value.size - 1] = 0;
  }
  return value;
}

GSG_NOINLINE gsg_value view_any_value(const gsg_instance& instance, const gsg_type& type,
                                      std::uint32_t offset) {
  return (offset & schema::constant_place) != 0 ? view_constant(type, locate(instance, offset))
                                                : view_stored(type, memory_of(instance) + offset);
}

bool contents_fit(const gsg_type& type, Bytes bytes) {
  if (is_string_list(type)) {
    return strings_fit(type, bytes);
  }
  const std::size_t unit = has_items(type.kind) ? type.item->size : 1;
  return !is_sequence(type.kind) || bytes.size() <= unit * type.capacity;
}

}  // namespace gsg::vm
