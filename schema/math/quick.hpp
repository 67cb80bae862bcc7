#pragma once

// The common functions of floats, as straight code that a compiler can vectorise. One instance and
// a batch both use these, and so get the same bits.
//
// They work in doubles, with series that are cut at about 30 bits, so the result is nearly always
// the nearest float. Each is right only for the arguments that it `covers`. For any other it is
// harmless, and the caller must round the function of doubles instead.

#include <cstdint>
#include <numbers>

#include "schema/math/circular.hpp"
#include "schema/math/exact.hpp"
#include "schema/math/functions.hpp"
#include "schema/math/series.hpp"

namespace gsg::schema::math::quick {

inline std::uint64_t bits_of(double x) {
  return __builtin_bit_cast(std::uint64_t, x);
}

inline double from_bits(std::uint64_t bits) {
  return __builtin_bit_cast(double, bits);
}

/// sin(x + phase pi), for a phase of 0 or a half.
inline double sine(double x, double phase) {
  static constexpr auto terms = inverse_factorials<6>(3, 2);
  const double shifted = (x * std::numbers::inv_pi + phase) + whole_number_shift;
  const double half_turns = (shifted - whole_number_shift) - phase;
  const double rest =
      (x - half_turns * (2 * half_pi_parts.high)) - half_turns * (2 * half_pi_parts.low);
  const double square = rest * rest;
  const double value = rest * (1 - square * polynomial(terms, -square));
  // Each half turn changes the sign.
  return from_bits(bits_of(value) ^ bits_of(shifted) << 63);
}

/// atan2 of finite numbers. Signs stand in for comparisons, which a compiler might make branches.
inline double angle(double y, double x) {
  static constexpr auto terms = inverse_odd_numbers<10>(1);
  constexpr double eighth_turn = std::numbers::pi / 4;
  const double rise = magnitude(y);
  const double run = magnitude(x);
  const double least = lesser(rise, run);
  // Adding less than half the last bit of any float only keeps two zeros from being divided.
  const double most = greater(rise, run) + 0x1p-300;

  // Past a sixteenth of a turn, the angle is measured from the diagonal.
  const double diagonal = 0.5 + with_sign(0.5, least - most * (std::numbers::sqrt2 - 1));
  const double slope = (least - diagonal * most) / (most + diagonal * least);
  const double in_octant = diagonal * eighth_turn + slope * polynomial(terms, -(slope * slope));

  const double is_shallow = with_sign(1, run - rise);
  const double in_quadrant = (1 - is_shallow) * eighth_turn + is_shallow * in_octant;
  const double is_forward = with_sign(1, x);
  return with_sign((1 - is_forward) * (2 * eighth_turn) + is_forward * in_quadrant, y);
}

/// Beyond this size, the exponential of a number rounds to a float's zero or infinity.
inline constexpr double exponential_limit = 200;

/// `x` is within `exponential_limit`.
inline double exponential(double x) {
  static constexpr auto terms = inverse_factorials<10>(0, 1);
  const double shifted = x * std::numbers::log2e + whole_number_shift;
  const double rest = x - (shifted - whole_number_shift) * std::numbers::ln2;
  return from_bits(bits_of(polynomial(terms, rest)) + (bits_of(shifted) << 52));
}

/// log(m) = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1) and m is close to 1.
inline double logarithm(double x) {
  static constexpr auto terms = inverse_odd_numbers<8>(1);
  // The exponent is biased, as AVX2 can neither shift the sign of a wide int nor convert one.
  const std::uint64_t biased = (bits_of(x) + bits_of(1) - bits_of(std::numbers::sqrt2 / 2)) >> 52;
  const double exponent = from_bits(bits_of(0x1p52) | biased) - (0x1p52 + 1023);
  const double fraction = from_bits(bits_of(x) + bits_of(1) - (biased << 52));
  const double s = (fraction - 1) / (fraction + 1);
  return exponent * std::numbers::ln2 + 2 * s * polynomial(terms, s * s);
}

inline bool is_positive_and_finite(float x) {
  return __builtin_bit_cast(std::uint32_t, x) - 1 <
         __builtin_bit_cast(std::uint32_t, largest_finite<float>);
}

/// A function of one argument.
template <MathFunction function>
struct Unary {
  using enum MathFunction;

  static constexpr bool is_circular = function == Sin || function == Cos || function == Tan;
  static constexpr bool is_logarithm = function == Log || function == Log2 || function == Log10;

  static bool covers(float x) {
    if constexpr (is_logarithm) {
      return is_positive_and_finite(x);
    } else if constexpr (is_circular) {
      return magnitude(x) < 0x1p20F;
    } else if constexpr (function == Exp) {
      return magnitude(x) < static_cast<float>(exponential_limit);
    } else {
      return magnitude(x) <= (function == Atan ? largest_finite<float> : 1);
    }
  }

  static float of(float x) { return static_cast<float>(in_doubles(x)); }

 private:
  static double in_doubles(double x) {
    if constexpr (function == Tan) {
      return sine(x, 0) / sine(x, 0.5);
    } else if constexpr (is_circular) {
      return sine(x, function == Cos ? 0.5 : 0);
    } else if constexpr (function == Atan) {
      return angle(x, 1);
    } else if constexpr (function == Asin || function == Acos) {
      return function == Asin ? angle(x, other_side(x)) : angle(other_side(x), x);
    } else if constexpr (function == Exp) {
      return exponential(x);
    } else if constexpr (function == Log) {
      return logarithm(x);
    } else {
      return logarithm(x) * (function == Log2 ? std::numbers::log2e : std::numbers::log10e);
    }
  }
};

/// Gives what `use` does with the Unary of a function, or else what `otherwise` gives.
template <typename Use, typename Otherwise>
auto with_unary(MathFunction function, Use use, Otherwise otherwise) {
  using enum MathFunction;
  switch (function) {
    case Sin:
      return use(Unary<Sin>{});
    case Cos:
      return use(Unary<Cos>{});
    case Tan:
      return use(Unary<Tan>{});
    case Asin:
      return use(Unary<Asin>{});
    case Acos:
      return use(Unary<Acos>{});
    case Atan:
      return use(Unary<Atan>{});
    case Exp:
      return use(Unary<Exp>{});
    case Log:
      return use(Unary<Log>{});
    case Log2:
      return use(Unary<Log2>{});
    case Log10:
      return use(Unary<Log10>{});
    default:
      return otherwise();
  }
}

struct Atan2 {
  static bool covers(float y, float x) { return magnitude(y) + magnitude(x) < infinity<float>; }
  static float of(float y, float x) { return static_cast<float>(angle(y, x)); }
};

struct Pow {
  // Both halves are worked out, as a vector has to.
  static bool covers(float x, float y) {
    return (static_cast<int>(is_positive_and_finite(x)) &
            static_cast<int>(magnitude(y) < infinity<float>)) != 0;
  }

  static float of(float x, float y) {
    const double power = greater(lesser(logarithm(x) * y, exponential_limit), -exponential_limit);
    const auto result = static_cast<float>(exponential(power));
    // A square may lie just halfway between two floats, and should then equal the product.
    const float square = x * x;
    return y == 2 ? square : result;
  }
};

}  // namespace gsg::schema::math::quick
