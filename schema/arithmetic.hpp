#pragma once

// What each arithmetic opcode computes. The interpreter and the constant folder both use these, so
// a folded result has the same bits as a computed one, on every platform.

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#include "schema/math/functions.hpp"
#include "schema/opcode.hpp"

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
  return wrapping_subtract(x, wrapping_multiply(floor_divide(x, y), y));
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

/// Both give `x` unless `y` is strictly beyond it, which settles NaN and signed zero and is a
/// single instruction on x86. They are therefore not commutative for floats.
template <typename T>
constexpr T lesser(T x, T y) {
  return y < x ? y : x;
}

template <typename T>
constexpr T greater(T x, T y) {
  return y > x ? y : x;
}

/// Whether nothing could tell the two apart: every NaN is the same, and 0 is not -0.
template <std::floating_point T>
bool same(T x, T y) {
  return (x == y && std::signbit(x) == std::signbit(y)) || (std::isnan(x) && std::isnan(y));
}

/// Toward zero, stopping at the ends of the int range. NaN gives 0.
template <std::floating_point T>
I32 saturate(T x) {
  constexpr T limit = 0x1p31;
  if (x > -limit && x < limit) {
    return static_cast<I32>(x);
  }
  if (std::isnan(x)) {
    return 0;
  }
  return x < 0 ? std::numeric_limits<I32>::min() : std::numeric_limits<I32>::max();
}

// IEEE 754 fixes the exact result of the C library calls below, so they agree everywhere.

template <std::floating_point T>
T modulo(T x, T y) {
  const T remainder = std::fmod(x, y);
  if (remainder == 0) {
    return y < 0 ? -T{0} : T{0};
  }
  return (remainder < 0) != (y < 0) ? remainder + y : remainder;
}

template <std::floating_point T>
T magnitude(T x) {
  return std::fabs(x);
}

template <std::floating_point T>
T square_root(T x) {
  return std::sqrt(x);
}

template <std::floating_point T>
T round_down(T x) {
  return std::floor(x);
}

template <std::floating_point T>
T round_upward(T x) {
  return std::ceil(x);
}

template <std::floating_point T>
T round_half_away(T x) {
  return std::round(x);
}

template <std::floating_point T>
T round_to_zero(T x) {
  return std::trunc(x);
}

// A float function is the double one, rounded.

template <std::floating_point T>
T power(T x, T y) {
  return static_cast<T>(math::pow(x, y));
}

/// atan2, with the ordinate first.
template <std::floating_point T>
T angle_of(T ordinate, T abscissa) {
  return static_cast<T>(math::atan2(ordinate, abscissa));
}

template <std::floating_point T>
T apply(MathFunction function, T x) {
  return static_cast<T>(math::evaluate(function, x));
}

}  // namespace gsg::schema
