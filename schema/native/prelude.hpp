#pragma once

// What every file of native code begins with. The compiler copies this in, with the headers of ours
// that it includes, so the file needs no others, and its arithmetic is the interpreter's own.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "schema/native/run.hpp"
#include "schema/opcodes/arithmetic.hpp"
#include "schema/opcodes/deadlines.hpp"
#include "schema/opcodes/random.hpp"

namespace gsg::schema::native {

using U32 = std::uint32_t;
using Byte = std::uint8_t;

template <typename To, typename From>
inline To as(From value) {
  return __builtin_bit_cast(To, value);
}

/// A compiler that may fuse a multiplication with an addition would round once where the
/// interpreter rounds twice. No option or pragma stops them all, but none can see through this.
template <typename T>
inline T rounded(T value) {
#if defined(__GNUC__) && (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
  asm("" : "+x"(value));
#elif defined(__GNUC__) && defined(__aarch64__)
  asm("" : "+w"(value));
#elif defined(__GNUC__) && !defined(__x86_64__) && !defined(__i386__) && !defined(__wasm__)
  asm("" : "+m"(value));
#endif
  return value;
}

inline U32 length_of(const Byte* sequence, U32 capacity) {
  return lesser(load<U32>(sequence), capacity);
}

/// Whether a part of `size` bytes, which is `offset + more` into a value, ends within it.
inline bool is_within(I32 offset, U32 more, U32 size, U32 whole) {
  return std::uint64_t{static_cast<U32>(offset)} + more + size <= whole;
}

/// The index of the first of some words that is `wanted`, or -1.
inline I32 find_word(const Byte* first, U32 stride, U32 count, I32 wanted) {
  for (U32 index = 0; index < count; ++index) {
    if (load<I32>(first + std::size_t{index} * stride) == wanted) {
      return static_cast<I32>(index);
    }
  }
  return -1;
}

}  // namespace gsg::schema::native
