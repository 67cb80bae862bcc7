#pragma once

// The exponential and the logarithm, with several bits more than a double holds. The functions that
// are built from them therefore give the exact result whenever it is a double.

#include "schema/math/wide.hpp"

namespace gsg::schema::math {

inline constexpr Wide log_of_two{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
inline constexpr Wide one_third{0x1.5555555555555p-2, 0x1.5555555555555p-56};

/// `fraction` times 2^`exponent`, which need not be in a double's range.
struct ScaledWide {
  Wide fraction;
  int exponent = 0;
};

/// Beyond this size, the exponential of a number rounds to zero or infinity.
inline constexpr double exponential_limit = 800;

/// `x` is within `exponential_limit`.
ScaledWide exponential(Wide x);
double rounded(ScaledWide x);

/// `x` is positive and finite.
Wide logarithm(Wide x);

}  // namespace gsg::schema::math
