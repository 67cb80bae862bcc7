#include "schema/math/exponential.hpp"

#include <cstdint>
#include <numbers>

#include "schema/math/series.hpp"

namespace gsg::schema::math {
namespace {

double two_to_the(int exponent) {
  return __builtin_bit_cast(double, static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// `count` times log(2). The first part has 40 bits, so its product with any exponent is exact.
Wide logs_of_two(double count) {
  constexpr Wide parts{0x1.62e42fefa2000p-1, 0x1.9ef35793c7673p-41};
  return exact_sum(count * parts.high, count * parts.low);
}

/// Gives a fraction between the square roots of a half and of two.
ScaledWide centred_on_one(double x) {
  const bool subnormal = x < 0x1p-1022;
  const auto bits = __builtin_bit_cast(std::int64_t, subnormal ? x * 0x1p54 : x);
  const std::int64_t exponent =
      (bits - __builtin_bit_cast(std::int64_t, std::numbers::sqrt2 / 2)) >> 52;
  return {{__builtin_bit_cast(double, bits - (exponent << 52))},
          static_cast<int>(exponent) - (subnormal ? 54 : 0)};
}

}  // namespace

ScaledWide exponential(Wide x) {
  static constexpr auto terms = inverse_factorials<12>(3, 1);
  const double exponent = nearest_whole(x.high * std::numbers::log2e);
  const Wide rest = x + logs_of_two(-exponent);
  const Wide square = rest * rest;
  const double tail = square.high * rest.high * polynomial(terms, rest.high);
  return {Wide{1} + rest + Wide{square.high / 2, square.low / 2 + tail},
          static_cast<int>(exponent)};
}

// Two steps, because the power of two alone may overflow where the result does not.
double rounded(ScaledWide x) {
  const int half = x.exponent / 2;
  return x.fraction.high * two_to_the(half) * two_to_the(x.exponent - half);
}

// log(m) = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1).
Wide logarithm(Wide x) {
  static constexpr auto terms = inverse_odd_numbers<12>(5);
  const ScaledWide scaled = centred_on_one(x.high);
  const double fraction = scaled.fraction.high;
  const Wide s = Wide{fraction - 1} / exact_sum(fraction, 1);
  const Wide square = s * s;
  const Wide series = one_third + Wide{square.high * polynomial(terms, square.high)};
  const Wide half = s + s * square * series;
  return logs_of_two(scaled.exponent) + Wide{2 * half.high, 2 * half.low + x.low / x.high};
}

}  // namespace gsg::schema::math
