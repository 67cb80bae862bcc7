#pragma once

// The contents of a list of strings: each item and then a zero byte. So lists with different
// capacities hold the same bytes, and copying, comparing, hashing and saving need no special case.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "vm/value/value.hpp"

namespace gsg::vm {

GSG_INLINE bool is_string_list(const gsg_type& type) {
  return type.kind == GSG_LIST && is_text(type.item->kind);
}

/// The item that starts at `offset`, without its zero.
Bytes string_at(Bytes packed, std::size_t offset);

/// Where the item after that one starts.
inline std::size_t end_of_string(Bytes packed, std::size_t offset) {
  return std::min(offset + string_at(packed, offset).size() + 1, packed.size());
}

std::uint32_t count_strings(Bytes packed);

/// Where the string with that index starts, in a list of `count`. A long list is searched from its
/// nearer end.
std::size_t offset_of_string(Bytes packed, std::uint32_t count, std::uint32_t index);

/// The most bytes that all the items may take together.
inline std::size_t packed_room(const gsg_type& list) {
  return list.size - schema::items_start;
}

/// Whether the bytes are whole items, few and short enough for the list.
bool strings_fit(const gsg_type& list, Bytes packed);

}  // namespace gsg::vm
