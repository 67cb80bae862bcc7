#pragma once

// The common cases of the opcodes that copy and join strings, which the interpreter and native code
// share. Each takes the addresses of whole strings, and is false, with nothing changed, if it
// leaves the work to the general code.

#include <cstdint>
#include <cstring>

#include "schema/format/layout.hpp"
#include "schema/opcodes/scalars.hpp"

namespace gsg::schema {

/// Copies from one to two times the size of a T, as two that may overlap.
template <typename T>
GSG_INLINE void move_both_ends(std::uint8_t* to, const std::uint8_t* from, std::uint32_t size) {
  const T first = load<T>(from);
  const T last = load<T>(from + size - sizeof(T));
  store(to, first);
  store(to + size - sizeof(T), last);
}

/// Puts `from` after the first `length` bytes of `to`. Most pieces are a word or two, for which a
/// call of memmove would take longer than the copying.
GSG_NOINLINE inline bool put_text(std::uint8_t* to, std::uint32_t capacity, std::uint32_t length,
                                  const std::uint8_t* from, std::uint32_t from_capacity) {
  const auto size = load<std::uint32_t>(from);
  if (size > from_capacity || std::uint64_t{length} + size > capacity) [[unlikely]] {
    return false;
  }
  store(to, length + size);
  std::uint8_t* end = to + text_start + length;
  if (size - 4 <= 4) {
    move_both_ends<std::uint32_t>(end, from + text_start, size);
  } else if (size - 8 <= 8) {
    move_both_ends<std::uint64_t>(end, from + text_start, size);
  } else {
    std::memmove(end, from + text_start, size);
  }
  return true;
}

}  // namespace gsg::schema
