#include "schema/math/functions.hpp"

#include <cstdint>
#include <limits>

#include "schema/math/circular.hpp"
#include "schema/math/exact.hpp"
#include "schema/math/exponential.hpp"

namespace gsg::schema::math {
namespace {

constexpr double infinite = infinity<double>;

/// Processors disagree on the sign of a NaN that arithmetic makes, so it is always this constant.
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

double with_sign_of(double source, double value) {
  return has_sign_bit(source) ? -value : value;
}

double exponential_of(Wide x) {
  if (magnitude(x.high) > exponential_limit) {
    return x.high < 0 ? 0 : infinite;
  }
  return rounded(exponential(x));
}

double logarithm_times(Wide factor, double x) {
  if (x <= 0) {
    return x == 0 ? -infinite : undefined;
  }
  return x == infinite ? x : (logarithm({x}) * factor).high;
}

/// (e^x + sign e^-x) / 2, for an `x` that is not negative.
double hyperbolic(double x, double sign) {
  ScaledWide power = exponential({lesser(x, exponential_limit)});
  if (power.exponent < 32) {
    const double scale = rounded({{sign}, -2 * power.exponent});
    power.fraction = power.fraction + Wide{scale} / power.fraction;
  }
  --power.exponent;
  return rounded(power);
}

/// log(x + sqrt(x^2 + offset)), for an `x` that is not negative.
double inverse_hyperbolic(double x, double offset) {
  if (x > 0x1p32) {
    return x == infinite ? x : (logarithm({x}) + log_of_two).high;
  }
  return logarithm(Wide{x} + wide_square_root(Wide{x} * Wide{x} + Wide{offset})).high;
}

double inverse_hyperbolic_tangent(double x) {
  if (x >= 1) {
    return x == 1 ? infinite : undefined;
  }
  return logarithm(exact_sum(1, x) / exact_sum(1, -x)).high / 2;
}

/// The functions for which f(-x) = -f(x), and f(x) rounds to x when x is small.
double evaluate_odd(MathFunction function, double x) {
  if (x < 0x1p-28) {
    return x;
  }
  switch (function) {
    case MathFunction::Sin:
      return x == infinite ? undefined : sine(reduce_angle(x));
    case MathFunction::Tan: {
      if (x == infinite) {
        return undefined;
      }
      const ReducedAngle angle = reduce_angle(x);
      return sine(angle) / cosine(angle);
    }
    case MathFunction::Asin:
      return x > 1 ? undefined : atan2(x, other_side(x));
    case MathFunction::Atan:
      return atan2(x, 1);
    case MathFunction::Sinh:
      return hyperbolic(x, -1);
    case MathFunction::Tanh:
      return x > 20 ? 1 : hyperbolic(x, -1) / hyperbolic(x, 1);
    case MathFunction::Asinh:
      return inverse_hyperbolic(x, 1);
    default:
      return inverse_hyperbolic_tangent(x);
  }
}

double cube_root(double x) {
  return x == 0 || x == infinite ? x : exponential_of(logarithm({x}) * one_third);
}

/// `x` is not negative, `y` is not zero, and neither is NaN.
double power_of_magnitude(double x, double y) {
  if (x == 1) {
    return 1;
  }
  if (x == 0 || x == infinite || magnitude(y) > 0x1p64) {
    return (x > 1) == (y > 0) ? infinite : 0;
  }
  return exponential_of(logarithm({x}) * Wide{y});
}

}  // namespace

double evaluate(MathFunction function, double x) {
  if (is_nan(x)) {
    return undefined;
  }
  const double size = magnitude(x);
  switch (function) {
    case MathFunction::Cos:
      return size == infinite ? undefined : cosine(reduce_angle(size));
    case MathFunction::Acos:
      return size > 1 ? undefined : atan2(other_side(x), x);
    case MathFunction::Cosh:
      return hyperbolic(size, 1);
    case MathFunction::Acosh:
      return x < 1 ? undefined : inverse_hyperbolic(x, -1);
    case MathFunction::Exp:
      return exponential_of({x});
    case MathFunction::Log:
      return logarithm_times({1}, x);
    case MathFunction::Log2:
      return logarithm_times({0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56}, x);
    case MathFunction::Log10:
      return logarithm_times({0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57}, x);
    case MathFunction::Cbrt:
      return with_sign_of(x, cube_root(size));
    default:
      return with_sign_of(x, evaluate_odd(function, size));
  }
}

double pow(double x, double y) {
  if (x == 1 || y == 0) {
    return 1;
  }
  if (is_nan(x) || is_nan(y)) {
    return undefined;
  }
  if (y == 2) {
    return x * x;
  }
  // Every double from 2^53 on is an even whole number.
  const bool large = magnitude(y) >= 0x1p53;
  const std::int64_t whole = large ? 0 : static_cast<std::int64_t>(y);
  if (x < 0 && x != -infinite && !large && static_cast<double>(whole) != y) {
    return undefined;
  }
  const double size = power_of_magnitude(magnitude(x), y);
  const bool odd = whole % 2 != 0 && static_cast<double>(whole) == y;
  return odd ? with_sign_of(x, size) : size;
}

double atan2(double y, double x) {
  if (is_nan(x) || is_nan(y)) {
    return undefined;
  }
  const double rise = magnitude(y);
  const double run = magnitude(x);
  Wide angle;
  if (rise > run) {
    angle = half_pi + -arc_tangent(run / rise);
  } else if (rise != 0) {
    angle = arc_tangent(rise == run ? 1 : rise / run);
  }
  if (has_sign_bit(x)) {
    angle = Wide{2 * half_pi.high, 2 * half_pi.low} + -angle;
  }
  return with_sign_of(y, angle.high);
}

}  // namespace gsg::schema::math
