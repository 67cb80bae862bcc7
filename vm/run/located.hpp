#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "vm/value/walker.hpp"

namespace gsg::vm {

/// A place of one instance.
struct Located {
  const gsg_type& type;
  const std::uint8_t* address;
  /// The size of the type, which is quicker to get from the place.
  std::uint32_t room;

  GSG_INLINE Located(const gsg_instance& instance, std::uint32_t place)
      : Located(*instance.program, memory_of(instance), instance.program->places[place]) {}
  GSG_INLINE Located(const gsg_program& program, const std::uint8_t* memory, const Place& place)
      : type(*place.type), address(locate(program, memory, place.offset)), room(place.size) {}

  Bytes bytes() const { return contents(type, address); }
  /// The same for what is known to be a string.
  GSG_INLINE Bytes text() const {
    return {address + schema::text_start, std::min(load<std::uint32_t>(address), type.capacity)};
  }
  ValueView view() const { return view_at(type, address); }
  /// Only for a place that the verifier has found not to be a constant.
  std::uint8_t* writable() const { return const_cast<std::uint8_t*>(address); }

  /// The `size` bytes that are `offset + more` into the value, or null if it ends before they do.
  GSG_INLINE std::uint8_t* part(std::int32_t offset, std::int32_t more, std::size_t size) const {
    const std::uint64_t start =
        std::uint64_t{static_cast<std::uint32_t>(offset)} + static_cast<std::uint32_t>(more);
    return start + size <= room ? writable() + start : nullptr;
  }
};

}  // namespace gsg::vm
