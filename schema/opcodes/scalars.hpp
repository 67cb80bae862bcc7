#pragma once

// The values that opcodes compute with, and how they are read from an instance and written to it.

#include <cstdint>
#include <cstring>
#include <type_traits>

// GSG_RARE is for a function that seldom runs, which is then built small.
#ifdef _MSC_VER
#define GSG_INLINE __forceinline
#define GSG_NOINLINE __declspec(noinline)
#define GSG_RARE __declspec(noinline)
#else
#define GSG_INLINE [[gnu::always_inline]] inline
#define GSG_NOINLINE [[gnu::noinline]]
#define GSG_RARE [[gnu::cold, gnu::noinline]]
#endif

namespace gsg::schema {

using I32 = std::int32_t;
using I64 = std::int64_t;
using F32 = float;
using F64 = double;

template <typename T>
GSG_INLINE T load(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <typename T>
GSG_INLINE void store(void* address, T value) {
#ifdef __GNUC__
  // GCC takes a memcpy for an int's store, and then computes a float's min or max in int registers.
  if constexpr (std::is_floating_point_v<T>) {
    struct [[gnu::packed, gnu::may_alias]] Unaligned {
      T value;
    };
    static_cast<Unaligned*>(address)->value = value;
    return;
  }
#endif
  std::memcpy(address, &value, sizeof value);
}

/// The functions of MathF32 and MathF64.
enum class MathFunction : std::uint8_t {
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  Asinh,
  Acosh,
  Atanh,
  Exp,
  Log,
  Log2,
  Log10,
  Cbrt,
};

inline constexpr std::uint32_t math_function_count = 17;

}  // namespace gsg::schema
