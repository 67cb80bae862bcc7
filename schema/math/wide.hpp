#pragma once

// Numbers of about 106 bits, for the steps where a double's rounding error would be magnified.
// Operands must be finite and below 2^995.

#include "schema/math/float_rules.hpp"

namespace gsg::schema::math {

/// The sum `high + low`, where `high` is the double nearest to it.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide operator-(Wide x) {
  return {-x.high, -x.low};
}

/// Knuth's sum, which loses nothing.
constexpr Wide exact_sum(double x, double y) {
  const double sum = x + y;
  const double part_of_y = sum - x;
  return {sum, (x - (sum - part_of_y)) + (y - part_of_y)};
}

Wide operator+(Wide x, Wide y);
Wide operator*(Wide x, Wide y);
Wide operator/(Wide x, Wide y);
Wide wide_square_root(Wide x);

}  // namespace gsg::schema::math
