#include "vm/value/value.hpp"

#include <algorithm>

#include "vm/value/string_list.hpp"

namespace gsg::vm {
namespace {

/// Whether every int in `bytes` is a value of the type.
bool holds_valid_ints(const gsg_type& type, const std::uint8_t* bytes, std::size_t size) {
  if (type.kind != GSG_BOOL && !has_names(type.kind)) {
    return true;
  }
  const std::uint32_t limit = type.kind == GSG_BOOL ? 2 : type.values.count;
  for (std::size_t at = 0; at < size; at += 4) {
    if (load<std::uint32_t>(bytes + at) >= limit) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::uint32_t real_bytes(const gsg_type& type) {
  const gsg_type& element = element_of(type);
  if (has_components(element.kind)) {
    return element.wide ? 8 : 4;
  }
  return element.kind == GSG_FLOAT || element.kind == GSG_DOUBLE ? element.size : 0;
}

std::span<const std::uint8_t> contents(const gsg_type& type, const std::uint8_t* address) {
  if (!is_sequence(type.kind)) {
    return {address, type.size};
  }
  const std::uint32_t length = std::min(load<std::uint32_t>(address), type.capacity);
  if (is_string_list(type)) {
    const std::size_t packed = load<std::uint32_t>(address + schema::packed_size_start);
    const std::size_t room = std::size_t{length} * type.item->size;
    return {address + schema::items_start, std::min(packed, room)};
  }
  if (type.kind == GSG_LIST) {
    return {address + schema::items_start, std::size_t{length} * type.item->size};
  }
  return {address + schema::text_start, length};
}

void set_contents(const gsg_type& type, std::uint8_t* address, const void* bytes,
                  std::size_t size) {
  if (is_string_list(type)) {
    std::uint8_t* packed = address + schema::items_start;
    std::memmove(packed, bytes, size);
    store(address, static_cast<std::uint32_t>(std::count(packed, packed + size, 0)));
    store(address + schema::packed_size_start, static_cast<std::uint32_t>(size));
  } else if (type.kind == GSG_LIST) {
    std::memmove(address + schema::items_start, bytes, size);
    store(address, static_cast<std::uint32_t>(size / type.item->size));
  } else if (is_text(type.kind)) {
    std::memmove(address + schema::text_start, bytes, size);
    store(address, static_cast<std::uint32_t>(size));
  } else {
    std::memmove(address, bytes, size);
  }
}

void clear_value(const gsg_type& type, std::uint8_t* address) {
  std::memset(address, 0, is_sequence(type.kind) ? sizeof(std::uint32_t) : type.size);
}

gsg_value view_constant(const gsg_type& type, const std::uint8_t* address) {
  const std::span<const std::uint8_t> bytes = contents(type, address);
  return {type.kind, element_of(type).kind, bytes.data(), bytes.size()};
}

gsg_value view_value(const gsg_instance& instance, const gsg_type& type, std::uint32_t offset) {
  const gsg_value value = view_constant(type, locate(instance, offset));
  // Only the host needs a string's terminator, so nothing writes one until the host looks.
  if (is_text(type.kind) && (offset & schema::constant_place) == 0) {
    memory_of(instance)[offset + schema::text_start + value.size] = 0;
  }
  // A damaged snapshot must not make the host read past the last item.
  if (is_string_list(type) && value.size > 0 && (offset & schema::constant_place) == 0) {
    memory_of(instance)[offset + schema::items_start + value.size - 1] = 0;
  }
  return value;
}

gsg_status check_value(const gsg_type& type, const gsg_value& value) {
  if (!kinds_match(type.kind, value.kind)) {
    return GSG_ERROR_TYPE;
  }
  if (is_text(type.kind)) {
    return value.size <= type.capacity ? GSG_OK : GSG_ERROR_CAPACITY;
  }
  const auto* bytes = static_cast<const std::uint8_t*>(value.data);
  if (is_string_list(type)) {
    if (!is_text(value.item_kind) || (value.size > 0 && bytes[value.size - 1] != 0)) {
      return GSG_ERROR_TYPE;
    }
    return strings_fit(type, {bytes, value.size}) ? GSG_OK : GSG_ERROR_CAPACITY;
  }
  const gsg_type& element = element_of(type);
  if (type.kind == GSG_LIST) {
    if (value.item_kind != element.kind || value.size % element.size != 0) {
      return GSG_ERROR_TYPE;
    }
    if (value.size / element.size > type.capacity) {
      return GSG_ERROR_CAPACITY;
    }
  } else if (value.size != type.size) {
    return GSG_ERROR_TYPE;
  }
  return holds_valid_ints(element, bytes, value.size) ? GSG_OK : GSG_ERROR_RANGE;
}

}  // namespace gsg::vm
