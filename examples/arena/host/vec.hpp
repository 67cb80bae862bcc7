#pragma once

// Arithmetic whose results IEEE 754 defines exactly, so that a recording plays alike everywhere.

#include <cmath>
#include <gsg/gsg.hpp>

namespace arena {

using Vec = gsg::Vec2;

inline Vec operator+(Vec a, Vec b) {
  return {a.x + b.x, a.y + b.y};
}
inline Vec operator-(Vec a, Vec b) {
  return {a.x - b.x, a.y - b.y};
}
inline Vec operator*(Vec a, float scale) {
  return {a.x * scale, a.y * scale};
}
inline bool operator==(Vec a, Vec b) {
  return a.x == b.x && a.y == b.y;
}
inline float length_squared(Vec a) {
  return a.x * a.x + a.y * a.y;
}
inline float length(Vec a) {
  return std::sqrt(length_squared(a));
}
/// Zero stays zero.
inline Vec normalize(Vec a) {
  const float size = length(a);
  return size > 0 ? a * (1 / size) : a;
}
/// Turns `a` as far as `facing`, which has a length of 1, is turned from the x axis.
inline Vec turned(Vec a, Vec facing) {
  return {a.x * facing.x - a.y * facing.y, a.x * facing.y + a.y * facing.x};
}

/// The walls are this far from the middle.
inline constexpr Vec half_arena{620, 292};

}  // namespace arena
