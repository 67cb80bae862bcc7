#pragma once

// What each arithmetic opcode computes. The interpreter and the constant folder both use these, so
// a folded result has the same bits as a computed one, on every platform.

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

#include "schema/math/exact.hpp"
#include "schema/math/functions.hpp"
#include "schema/opcodes/scalars.hpp"

namespace gsg::schema {

constexpr I32 wrapping_add(I32 x, I32 y) {
  return static_cast<I32>(static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y));
}

constexpr I32 wrapping_subtract(I32 x, I32 y) {
  return static_cast<I32>(static_cast<std::uint32_t>(x) - static_cast<std::uint32_t>(y));
}

constexpr I32 wrapping_multiply(I32 x, I32 y) {
  return static_cast<I32>(static_cast<std::uint32_t>(x) * static_cast<std::uint32_t>(y));
}

/// `y` is not zero. Dividing by -1 is apart because the lowest int would overflow.
constexpr I32 floor_divide(I32 x, I32 y) {
  if (y == -1) {
    return wrapping_subtract(0, x);
  }
  const bool rounded_up = x % y != 0 && (x < 0) != (y < 0);
  return x / y - (rounded_up ? 1 : 0);
}

/// `y` is not zero, and gives the result its sign.
constexpr I32 modulo(I32 x, I32 y) {
  const I32 rest = y == -1 ? 0 : x % y;
  return rest != 0 && (rest ^ y) < 0 ? rest + y : rest;
}

// These give the same results with fewer tests. Only damaged bytecode has a `y` that is under 1.

constexpr I32 divide_by_positive(I32 x, I32 y) {
  const I32 divisor = y > 0 ? y : 1;
  return x / divisor + (x % divisor >> 31);
}

constexpr I32 modulo_by_positive(I32 x, I32 y) {
  const I32 divisor = y > 0 ? y : 1;
  const I32 rest = x % divisor;
  return rest + (divisor & rest >> 31);
}

/// Shifts use the low five bits of the count.
constexpr I32 shift_left(I32 x, I32 y) {
  return static_cast<I32>(static_cast<std::uint32_t>(x) << (y & 31));
}

constexpr I32 shift_right(I32 x, I32 y) {
  return x >> (y & 31);
}
constexpr I32 leading_zeros(I32 x) {
  return std::countl_zero(static_cast<std::uint32_t>(x));
}
constexpr I32 trailing_zeros(I32 x) {
  return std::countr_zero(static_cast<std::uint32_t>(x));
}
constexpr I32 count_ones(I32 x) {
  return std::popcount(static_cast<std::uint32_t>(x));
}

/// Whether nothing could tell the two apart: every NaN is the same, and 0 is not -0.
template <std::floating_point T>
bool same(T x, T y) {
  return (x == y && has_sign_bit(x) == has_sign_bit(y)) || (is_nan(x) && is_nan(y));
}

/// Toward zero, stopping at the ends of the int range. NaN gives 0.
template <std::floating_point T>
I32 saturate(T x) {
  constexpr T limit = 0x1p31;
  if (x > -limit && x < limit) {
    return static_cast<I32>(x);
  }
  if (is_nan(x)) {
    return 0;
  }
  return x < 0 ? std::numeric_limits<I32>::min() : std::numeric_limits<I32>::max();
}

template <std::floating_point T>
T modulo(T x, T y) {
  const T remainder = truncated_remainder(x, y);
  if (remainder == 0) {
    return y < 0 ? -T{0} : T{0};
  }
  return (remainder < 0) != (y < 0) ? remainder + y : remainder;
}

inline F32 power(F32 x, F32 y) {
  return math::pow_float(x, y);
}
inline F64 power(F64 x, F64 y) {
  return math::pow(x, y);
}

/// atan2, with the ordinate first.
inline F32 angle_of(F32 ordinate, F32 abscissa) {
  return math::atan2_float(ordinate, abscissa);
}
inline F64 angle_of(F64 ordinate, F64 abscissa) {
  return math::atan2(ordinate, abscissa);
}

template <std::floating_point T>
T apply(MathFunction function, T x) {
  if constexpr (std::same_as<T, F32>) {
    return math::evaluate_float(function, x);
  } else {
    return math::evaluate(function, x);
  }
}

}  // namespace gsg::schema
