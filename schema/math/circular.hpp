#pragma once

// The trigonometric functions, for finite arguments that are not negative. Signs and special values
// are left to functions.cpp.

#include "schema/math/exact.hpp"
#include "schema/math/wide.hpp"

namespace gsg::schema::math {

inline constexpr Wide half_pi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/// The first part has 33 bits, so its product with a count of 20 bits is exact.
inline constexpr Wide half_pi_parts{0x1.921fb54400000p+0, 0x1.0b4611a626331p-34};

/// The other side of a right triangle whose hypotenuse is 1.
inline double other_side(double x) {
  return square_root((1 - x) * (1 + x));
}

/// `quarter_turns` times pi/2, plus a `rest` of about pi/4 at most. Whole turns may be dropped.
struct ReducedAngle {
  int quarter_turns = 0;
  Wide rest;
};

ReducedAngle reduce_angle(double x);
double sine(ReducedAngle angle);
double cosine(ReducedAngle angle);

/// `x` is from 0 to 1.
Wide arc_tangent(double x);

}  // namespace gsg::schema::math
