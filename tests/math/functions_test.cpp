#include "schema/math/functions.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "schema/opcodes/arithmetic.hpp"
#include "tests/math/samples.hpp"

namespace gsg::schema::math {
namespace {

using enum MathFunction;

constexpr double allowed_float_ulps = 0.52;

struct UnaryFunction {
  const char* name;
  MathFunction function;
  long double (*reference)(long double);
  double allowed_ulps;
};

const std::array<UnaryFunction, math_function_count> unary_functions{{
    {"sin", Sin, sinl, 1},
    {"cos", Cos, cosl, 1},
    {"tan", Tan, tanl, 3},
    {"asin", Asin, asinl, 4},
    {"acos", Acos, acosl, 4},
    {"atan", Atan, atanl, 3},
    {"sinh", Sinh, sinhl, 1},
    {"cosh", Cosh, coshl, 1},
    {"tanh", Tanh, tanhl, 3},
    {"asinh", Asinh, asinhl, 1},
    {"acosh", Acosh, acoshl, 1},
    {"atanh", Atanh, atanhl, 1},
    {"exp", Exp, expl, 1},
    {"log", Log, logl, 1},
    {"log2", Log2, log2l, 1},
    {"log10", Log10, log10l, 1},
    {"cbrt", Cbrt, cbrtl, 1},
}};

/// The error in units in the last place. A wrong zero, infinity or NaN is infinitely wrong.
template <typename T>
double ulps_between(T actual, long double exact) {
  using Limits = std::numeric_limits<T>;
  const T nearest = static_cast<T>(exact);
  if (exact == 0 || !std::isfinite(nearest) || !std::isfinite(actual) ||
      std::signbit(actual) != std::signbit(nearest)) {
    return same(actual, nearest) ? 0 : Limits::infinity();
  }
  const int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
  return static_cast<double>(std::ldexp(std::fabs(actual - exact), Limits::digits - 1 - exponent));
}

/// The worst errors of a function in both precisions.
class WorstError {
 public:
  /// Both functions take two arguments; those of one argument ignore the second.
  void measure(const auto& function, const auto& reference, double x, double y = 0) {
    const double error = ulps_between(function(x, y), reference(x, y));
    if (error > in_double_) {
      in_double_ = error;
      arguments_ = {x, y};
    }
    const auto float_x = static_cast<float>(x);
    const auto float_y = static_cast<float>(y);
    in_float_ =
        std::max(in_float_, ulps_between(function(float_x, float_y), reference(float_x, float_y)));
  }

  void expect_within(double allowed_ulps, const std::string& name) const {
    EXPECT_LE(in_double_, allowed_ulps) << name << " at " << testing::PrintToString(arguments_);
    EXPECT_LE(in_float_, allowed_float_ulps) << name;
    testing::Test::RecordProperty(name + " of floats", std::to_string(in_float_));
    testing::Test::RecordProperty(name, std::to_string(in_double_));
  }

 private:
  double in_double_ = 0;
  double in_float_ = 0;
  std::array<double, 2> arguments_{};
};

std::vector<double> edge_arguments() {
  using Limits = std::numeric_limits<double>;
  // The last is the double that is closest to a multiple of pi/2.
  std::vector<double> edges{0,
                            0.5,
                            1,
                            2,
                            2.5,
                            3,
                            88.7,
                            103.9,
                            200,
                            709.7,
                            710.4,
                            745,
                            0x1p20 - 0.0625,
                            0x1p20,
                            0x1p53 - 1,
                            0x1p53,
                            0x1p70,
                            1 - 0x1p-53,
                            1 + 0x1p-52,
                            std::numbers::pi,
                            std::numeric_limits<float>::denorm_min(),
                            std::numeric_limits<float>::max(),
                            Limits::denorm_min(),
                            Limits::min(),
                            Limits::max(),
                            Limits::infinity(),
                            Limits::quiet_NaN(),
                            0x1.6ac5b262ca1ffp849};
  for (const double edge : std::vector(edges)) {
    edges.push_back(-edge);
  }
  return edges;
}

std::array<double, 7> random_arguments(Samples& samples) {
  const double small = samples.between(-1, 1) * std::exp2(samples.between(-50, 0));
  const double right_angles = std::round(samples.between(0, 1e6)) * (std::numbers::pi / 2);
  return {samples.any_double(),
          samples.between(-1, 1),
          samples.between(-10, 10),
          samples.between(-750, 750),
          small,
          1 + small,
          right_angles + small};
}

class MathAccuracy : public testing::Test {
 protected:
  void SetUp() override {
    if (std::numeric_limits<long double>::digits < 64) {
      GTEST_SKIP() << "long double is too narrow to be the reference";
    }
  }

  static WorstError at_edges(const auto& function, const auto& reference) {
    WorstError worst;
    const std::vector<double> edges = edge_arguments();
    for (const double x : edges) {
      for (const double y : edges) {
        worst.measure(function, reference, x, y);
      }
    }
    return worst;
  }

  Samples samples;
};

TEST_F(MathAccuracy, FunctionsOfOneArgument) {
  for (const UnaryFunction& unary : unary_functions) {
    const auto function = [&](auto x, auto) { return apply(unary.function, x); };
    const auto reference = [&](long double x, long double) { return unary.reference(x); };
    WorstError worst = at_edges(function, reference);
    for (long i = 0; i < sample_count() / 7; ++i) {
      for (const double x : random_arguments(samples)) {
        worst.measure(function, reference, x);
      }
    }
    worst.expect_within(unary.allowed_ulps, unary.name);
  }
}

TEST_F(MathAccuracy, Pow) {
  const auto function = [](auto x, auto y) { return power(x, y); };
  WorstError worst = at_edges(function, powl);
  for (long i = 0; i < sample_count() / 14; ++i) {
    for (const double x : random_arguments(samples)) {
      worst.measure(function, powl, x, std::round(samples.between(-20, 20)) / 2);
      // Results near the ends of the range magnify the logarithm's error the most.
      const double size = std::fabs(x);
      worst.measure(function, powl, size, samples.between(-750, 750) / std::log(size));
    }
  }
  worst.expect_within(1.5, "pow");
}

TEST_F(MathAccuracy, Atan2) {
  const auto function = [](auto y, auto x) { return angle_of(y, x); };
  WorstError worst = at_edges(function, atan2l);
  for (long i = 0; i < sample_count() / 7; ++i) {
    for (const double y : random_arguments(samples)) {
      worst.measure(function, atan2l, y, samples.between(-4, 4));
    }
  }
  worst.expect_within(3, "atan2");
}

// The doubles are checked above, and are close enough to be the reference here.
TEST_F(MathAccuracy, FloatsAtEvenStepsThroughAllBitPatterns) {
  const std::uint64_t step = (std::uint64_t{1} << 32) / sample_count() | 1;
  for (const UnaryFunction& unary : unary_functions) {
    double worst = 0;
    for (std::uint64_t bits = 0; bits >> 32 == 0; bits += step) {
      const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
      worst = std::max(worst, ulps_between(apply(unary.function, x), evaluate(unary.function, x)));
    }
    EXPECT_LE(worst, allowed_float_ulps) << unary.name;
    RecordProperty(unary.name, std::to_string(worst));
  }
}

TEST_F(MathAccuracy, FloatsNextToEveryMultipleOfARightAngle) {
  double worst = 0;
  for (int count = 1; count < 700'000; ++count) {
    const auto x = static_cast<float>(count * (std::numbers::pi / 2));
    const MathFunction function = count % 2 == 0 ? Sin : Cos;
    worst = std::max(worst, ulps_between(apply(function, x), evaluate(function, x)));
  }
  EXPECT_LE(worst, allowed_float_ulps);
}

TEST_F(MathAccuracy, FloatPowersOfEverySize) {
  double worst = 0;
  for (long i = 0; i < sample_count(); ++i) {
    const float x =
        i % 2 == 0 ? std::fabs(samples.any_float()) : static_cast<float>(samples.between(0.5, 2));
    const auto y = static_cast<float>(samples.between(-110, 95) / std::log(x));
    worst = std::max(worst, ulps_between(power(x, y), powl(x, y)));
  }
  EXPECT_LE(worst, allowed_float_ulps);
  RecordProperty("pow", std::to_string(worst));
}

// A change to this number changes the outcome of recorded replays.
TEST(MathExactness, BitsAreTheSameEverywhere) {
  std::uint64_t hash = 0;
  const auto mix = [&](double result) {
    hash =
        std::rotl(hash, 7) * 31 + (std::isnan(result) ? 0 : std::bit_cast<std::uint64_t>(result));
  };
  Samples samples;
  for (int i = 0; i < 500; ++i) {
    for (const double x : {samples.any_double(), samples.between(-3, 3)}) {
      for (const UnaryFunction& unary : unary_functions) {
        mix(evaluate(unary.function, x));
      }
      mix(pow(x, samples.between(-9, 9)));
      mix(atan2(x, samples.between(-9, 9)));
    }
  }
  EXPECT_EQ(hash, 4766935179304686220U);
}

TEST(MathExactness, FloatResultsThatAreFloats) {
  for (int whole = 1; whole <= 5000; ++whole) {
    const auto x = static_cast<float>(whole);
    EXPECT_EQ(power(x, 2.0F), x * x);
    EXPECT_EQ(power(x, 1.0F), x);
    EXPECT_EQ(power(x, 0.0F), 1);
    EXPECT_EQ(power(x * x, 0.5F), x);
  }
  for (int exponent = -149; exponent <= 127; ++exponent) {
    EXPECT_EQ(power(2.0F, static_cast<float>(exponent)), std::ldexp(1.0F, exponent));
    EXPECT_EQ(apply(Log2, std::ldexp(1.0F, exponent)), exponent);
  }
  constexpr float pi = std::numbers::pi_v<float>;
  EXPECT_EQ(apply(Log10, 1000.0F), 3);
  EXPECT_EQ(apply(Sin, pi / 2), 1);
  EXPECT_EQ(apply(Cos, 0.0F), 1);
  EXPECT_EQ(apply(Cos, pi), -1);
  EXPECT_EQ(apply(Acos, -1.0F), pi);
  EXPECT_EQ(apply(Atan, 1.0F), pi / 4);
  EXPECT_EQ(apply(Exp, 0.0F), 1);
}

TEST(MathExactness, WholePowers) {
  for (int base = -40; base <= 40; ++base) {
    double expected = base;
    for (int exponent = 1; exponent < 60 && std::fabs(expected) < 0x1p53; ++exponent) {
      EXPECT_EQ(pow(base, exponent), expected) << base << " ^ " << exponent;
      expected *= base;
    }
  }
}

TEST(MathExactness, PowersOfTwoAndTen) {
  for (int exponent = -1074; exponent <= 1023; ++exponent) {
    EXPECT_EQ(pow(2, exponent), std::ldexp(1, exponent));
    EXPECT_EQ(evaluate(Log2, std::ldexp(1, exponent)), exponent);
  }
  double expected = 1;
  for (int exponent = 0; exponent <= 22; ++exponent, expected *= 10) {
    EXPECT_EQ(pow(10, exponent), expected);
    EXPECT_EQ(evaluate(Log10, expected), exponent);
  }
}

TEST(MathExactness, Roots) {
  for (int whole = 1; whole <= 2000; ++whole) {
    const double root = whole;
    EXPECT_EQ(evaluate(Cbrt, -root * root * root), -root);
    EXPECT_EQ(pow(root * root, 0.5), root);
  }
}

TEST(MathExactness, FamiliarValues) {
  constexpr double pi = std::numbers::pi;
  EXPECT_EQ(evaluate(Sin, pi / 2), 1);
  EXPECT_EQ(evaluate(Cos, 0), 1);
  EXPECT_EQ(evaluate(Cos, pi), -1);
  EXPECT_EQ(evaluate(Asin, 1), pi / 2);
  EXPECT_EQ(evaluate(Acos, -1), pi);
  EXPECT_EQ(evaluate(Atan, 1), pi / 4);
  EXPECT_EQ(evaluate(Exp, 0), 1);
  EXPECT_EQ(evaluate(Exp, 1), std::numbers::e);
  EXPECT_EQ(evaluate(Log, std::numbers::e), 1);
}

}  // namespace
}  // namespace gsg::schema::math
