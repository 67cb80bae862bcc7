#pragma once

// The operations on floats whose exact result IEEE 754 fixes, so that they agree everywhere.
//
// Use these in place of std::isnan, std::floor, std::min and the like. Those are inline functions,
// of which the linker keeps one copy for the whole program, and that may be the game's, compiled
// with -ffast-math. These only call functions of the C library.

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#include "schema/math/float_rules.hpp"

namespace gsg::schema {

template <std::floating_point T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();

template <std::floating_point T>
inline constexpr T largest_finite = std::numeric_limits<T>::max();

template <std::floating_point T>
constexpr bool is_nan(T x) {
  return x != x;
}

/// True for -0 too.
constexpr bool has_sign_bit(float x) {
  return __builtin_bit_cast(std::int32_t, x) < 0;
}
constexpr bool has_sign_bit(double x) {
  return __builtin_bit_cast(std::int64_t, x) < 0;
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

// clang-format off
inline float magnitude(float x) { return ::fabsf(x); }
inline double magnitude(double x) { return ::fabs(x); }
inline double with_sign(double size, double source) { return ::copysign(size, source); }
inline float square_root(float x) { return ::sqrtf(x); }
inline double square_root(double x) { return ::sqrt(x); }
inline float round_down(float x) { return ::floorf(x); }
inline double round_down(double x) { return ::floor(x); }
inline float round_upward(float x) { return ::ceilf(x); }
inline double round_upward(double x) { return ::ceil(x); }
inline float round_half_away(float x) { return ::roundf(x); }
inline double round_half_away(double x) { return ::round(x); }
inline float round_to_zero(float x) { return ::truncf(x); }
inline double round_to_zero(double x) { return ::trunc(x); }
inline float truncated_remainder(float x, float y) { return ::fmodf(x, y); }
inline double truncated_remainder(double x, double y) { return ::fmod(x, y); }
// clang-format on

}  // namespace gsg::schema
