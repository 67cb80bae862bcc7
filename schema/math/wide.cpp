#include "schema/math/wide.hpp"

#include "schema/math/exact.hpp"

namespace gsg::schema::math {
namespace {

/// `correction` is much smaller than `estimate`.
Wide corrected(double estimate, double correction) {
  const double sum = estimate + correction;
  return {sum, correction - (sum - estimate)};
}

/// Two parts of 26 bits, whose products are exact.
Wide split_in_halves(double x) {
  const double spread = x * (0x1p27 + 1);
  const double high = spread - (spread - x);
  return {high, x - high};
}

}  // namespace

Wide operator+(Wide x, Wide y) {
  const Wide sum = exact_sum(x.high, y.high);
  return corrected(sum.high, sum.low + (x.low + y.low));
}

// Dekker's product.
Wide operator*(Wide x, Wide y) {
  const Wide a = split_in_halves(x.high);
  const Wide b = split_in_halves(y.high);
  const double product = x.high * y.high;
  const double lost = a.high * b.high - product + a.high * b.low + a.low * b.high + a.low * b.low;
  return corrected(product, lost + (x.high * y.low + x.low * y.high));
}

Wide operator/(Wide x, Wide y) {
  const double estimate = x.high / y.high;
  return corrected(estimate, (x + y * Wide{-estimate}).high / y.high);
}

Wide wide_square_root(Wide x) {
  if (x.high == 0) {
    return x;
  }
  const double estimate = square_root(x.high);
  return corrected(estimate, (x + Wide{estimate} * Wide{-estimate}).high / (2 * estimate));
}

}  // namespace gsg::schema::math
