#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "schema/format/format.hpp"

namespace gsg::vm {

/// The things that a game finds by name.
enum NamedKind : std::uint8_t {
  named_variables,
  named_outputs,
  named_events,
  named_states,
  named_graphs,
  named_tables,
  named_markables,
  named_kind_count,
};

/// A hash table over an array whose elements each begin with a name. It is never over half full.
struct NameIndex {
  const void* elements;
  std::uint32_t element_bytes;
  std::uint32_t count;
  /// Each is the index of an element, or `none`.
  std::uint32_t* slots;

  std::size_t slot_count() const { return std::size_t{count} * 2 + 1; }

  const char* name_of(std::size_t index) const {
    const char* name = nullptr;
    std::memcpy(&name, static_cast<const char*>(elements) + index * element_bytes, sizeof name);
    return name;
  }

  /// The slot of the first `length` bytes of `name`, or else the free one where it would go.
  std::uint32_t& slot_of(const char* name, std::size_t length) const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(name);
    for (auto at = static_cast<std::size_t>(schema::checksum(bytes, length));; ++at) {
      std::uint32_t& slot = slots[at %= slot_count()];
      if (slot == schema::none ||
          (std::strncmp(name_of(slot), name, length) == 0 && name_of(slot)[length] == 0)) {
        return slot;
      }
    }
  }

  void fill() const {
    std::memset(slots, 0xFF, slot_count() * sizeof *slots);
    // Backward, so that the first of two equal names is the one that stays.
    for (std::uint32_t index = count; index-- > 0;) {
      slot_of(name_of(index), std::strlen(name_of(index))) = index;
    }
  }
};

}  // namespace gsg::vm
