#include "schema/math/circular.hpp"

#include <array>
#include <cstdint>

#include "schema/math/exact.hpp"
#include "schema/math/series.hpp"

namespace gsg::schema::math {
namespace {

/// The binary digits of 2/pi after the point, as many as the largest double needs.
constexpr std::array<std::uint32_t, 38> two_over_pi_digits{
    0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
    0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
    0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
    0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
    0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};

/// The 32 binary digits of 2/pi that follow the first `skipped`, which may be negative.
std::uint64_t two_over_pi_word(int skipped) {
  const auto word = [](int index) -> std::uint64_t {
    return index < 0 ? 0 : two_over_pi_digits[index];
  };
  const int index = skipped >> 5;
  return (word(index) << 32 | word(index + 1)) << (skipped & 31) >> 32;
}

/// The method of Payne and Hanek: multiplies by just those 192 digits of 2/pi that give neither
/// whole turns nor negligible amounts.
ReducedAngle reduce_exactly(double x) {
  const auto bits = __builtin_bit_cast(std::uint64_t, x);
  const int exponent = static_cast<int>(bits >> 52) - 1075;
  const std::uint64_t low_half = bits & 0xFFFFFFFF;
  const std::uint64_t high_half = (bits >> 32 & 0xFFFFF) | 0x100000;

  // Highest word first, in quarter turns, with two bits before the point.
  std::array<std::uint32_t, 6> product{};
  std::uint64_t carry = 0;
  for (int i = 5; i >= 0; --i) {
    const std::uint64_t digits = two_over_pi_word(exponent - 2 + 32 * i);
    const std::uint64_t sum = digits * low_half + (carry & 0xFFFFFFFF);
    product[i] = static_cast<std::uint32_t>(sum);
    carry = (carry >> 32) + (sum >> 32) + digits * high_half;
  }

  const std::uint32_t quarter_turns = (product[0] + (1U << 29)) >> 30;
  double weight = 0x1p-30;
  Wide fraction{static_cast<std::int32_t>(product[0] - (quarter_turns << 30)) * weight};
  for (int i = 1; i < 5; ++i) {
    weight *= 0x1p-32;
    fraction = fraction + Wide{product[i] * weight};
  }
  return {static_cast<int>(quarter_turns), fraction * half_pi};
}

double sine_near_zero(Wide x) {
  static constexpr auto terms = inverse_factorials<8>(3, 2);
  const double square = x.high * x.high;
  return x.high + (x.low * (1 - square / 2) - x.high * square * polynomial(terms, -square));
}

double cosine_near_zero(Wide x) {
  static constexpr auto terms = inverse_factorials<8>(4, 2);
  const double square = x.high * x.high;
  const Wide head = exact_sum(1, -square / 2);
  return head.high + (head.low - x.high * x.low + square * square * polynomial(terms, -square));
}

}  // namespace

ReducedAngle reduce_angle(double x) {
  if (x < 0x1p20) {
    const double count = nearest_whole(x * (1 / half_pi.high));
    const Wide rest = exact_sum(x - count * half_pi_parts.high, -count * half_pi_parts.low);
    // Close to a multiple of pi/2, the digits that the two parts lack would show.
    if (magnitude(rest.high) >= x * 0x1p-26) {
      return {static_cast<int>(count), rest};
    }
  }
  return reduce_exactly(x);
}

double sine(ReducedAngle angle) {
  const bool odd = (angle.quarter_turns & 1) != 0;
  const double value = odd ? cosine_near_zero(angle.rest) : sine_near_zero(angle.rest);
  return (angle.quarter_turns & 2) != 0 ? -value : value;
}

double cosine(ReducedAngle angle) {
  return sine({angle.quarter_turns + 1, angle.rest});
}

// atan(x) = atan(c) + atan((x - c) / (1 + x c)), where c is the nearest multiple of a quarter.
Wide arc_tangent(double x) {
  static constexpr std::array<Wide, 5> at_quarters{{{0, 0},
                                                    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                                    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                                    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                                    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};
  static constexpr auto terms = inverse_odd_numbers<8>(3);
  const double quarters = nearest_whole(4 * x);
  const double centre = quarters / 4;
  const double offset = (x - centre) / (1 + x * centre);
  const double square = offset * offset;
  return at_quarters[static_cast<int>(quarters)] +
         exact_sum(offset, -offset * square * polynomial(terms, -square));
}

}  // namespace gsg::schema::math
