#pragma once

// The contents of a list of strings: each item and then a zero byte. So lists with different
// capacities hold the same bytes, and copying, comparing, hashing and saving need no special case.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/value/value.hpp"

namespace gsg::vm {

inline bool is_string_list(const gsg_type& type) {
  return type.kind == GSG_LIST && is_text(type.item->kind);
}

/// The item that starts at `offset`, without its zero.
inline std::span<const std::uint8_t> string_at(std::span<const std::uint8_t> packed,
                                               std::size_t offset) {
  const std::span<const std::uint8_t> rest = packed.subspan(offset);
  return {rest.begin(), std::find(rest.begin(), rest.end(), 0)};
}

/// Where the string with that index starts; the end of the list if there are too few.
inline std::size_t offset_of_string(Bytes packed, std::uint32_t index) {
  std::size_t offset = 0;
  for (; index > 0 && offset < packed.size(); --index) {
    offset += string_at(packed, offset).size() + 1;
  }
  return std::min(offset, packed.size());
}

/// The most bytes that all the items may take together.
inline std::size_t packed_room(const gsg_type& list) {
  return list.size - schema::items_start;
}

/// Whether the bytes are whole items, few and short enough for the list.
inline bool strings_fit(const gsg_type& list, std::span<const std::uint8_t> packed) {
  std::size_t offset = 0;
  for (std::uint32_t count = 0; offset < packed.size(); ++count) {
    const std::size_t length = string_at(packed, offset).size();
    if (count == list.capacity || length > list.item->capacity) {
      return false;
    }
    offset += length + 1;
  }
  return offset == packed.size() && offset <= packed_room(list);
}

}  // namespace gsg::vm
