#include "schema/math/number_text.hpp"

#include <gtest/gtest.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "tests/math/samples.hpp"

namespace gsg::schema::math {
namespace {

template <typename T>
std::string text_of(T value) {
  std::array<char, max_number_text> text{};
  return {text.data(), write_number(value, text.data())};
}

std::string significant_digits(std::string text) {
  text = text.substr(0, text.find('e'));
  std::erase_if(text, [](char c) { return c == '-' || c == '.'; });
  text.erase(0, text.find_first_not_of('0'));
  return text.erase(text.find_last_not_of('0') + 1);
}

template <typename T>
void expect_shortest(T value) {
  if (!std::isfinite(value)) {
    return;
  }
  const std::string text = text_of(value);
  T read_back = 0;
  std::from_chars(text.data(), text.data() + text.size(), read_back);
  EXPECT_EQ(read_back, value) << text;

  std::array<char, 64> standard{};
  std::to_chars(standard.data(), &standard.back(), value, std::chars_format::scientific);
  EXPECT_EQ(significant_digits(text), significant_digits(standard.data())) << standard.data();
}

template <typename T>
void expect_shortest_around_powers_of_two() {
  for (T power = std::numeric_limits<T>::denorm_min(); std::isfinite(power); power *= 2) {
    expect_shortest(power);
    expect_shortest(std::nextafter(power, T{0}));
    expect_shortest(std::nextafter(power, 2 * power));
  }
  expect_shortest(std::numeric_limits<T>::max());
}

TEST(NumberText, IsLaidOutAsInJavaScript) {
  EXPECT_EQ(text_of(0.1F), "0.1");
  EXPECT_EQ(text_of(90.0F), "90");
  EXPECT_EQ(text_of(-12.5), "-12.5");
  EXPECT_EQ(text_of(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(text_of(1e-6), "0.000001");
  EXPECT_EQ(text_of(1.5e-7), "1.5e-7");
  EXPECT_EQ(text_of(1e20), "100000000000000000000");
  EXPECT_EQ(text_of(1e21), "1e+21");
  EXPECT_EQ(text_of(1e23), "1e+23");
  EXPECT_EQ(text_of(1e100), "1e+100");
  EXPECT_EQ(text_of(5e-324), "5e-324");
}

TEST(NumberText, NamesSpecialValues) {
  EXPECT_EQ(text_of(0.0), "0");
  EXPECT_EQ(text_of(-0.0), "-0");
  EXPECT_EQ(text_of(std::numeric_limits<float>::infinity()), "inf");
  EXPECT_EQ(text_of(-std::numeric_limits<double>::infinity()), "-inf");
  EXPECT_EQ(text_of(-std::numeric_limits<double>::quiet_NaN()), "nan");
}

TEST(NumberText, IsShortestAroundPowersOfTwo) {
  expect_shortest_around_powers_of_two<float>();
  expect_shortest_around_powers_of_two<double>();
}

TEST(NumberText, IsShortestForRandomNumbers) {
  Samples samples;
  for (long i = 0; i < sample_count() / 4 && !HasFailure(); ++i) {
    expect_shortest(samples.any_float());
    expect_shortest(samples.any_double());
    expect_shortest(std::round(samples.between(0, 1e6)) / 1000);
    expect_shortest(static_cast<float>(samples.between(0, 1e8)));
  }
}

}  // namespace
}  // namespace gsg::schema::math
