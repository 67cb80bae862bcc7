// Digits come from exact integer arithmetic (the method of Steele and White), which is a small
// fraction of the size of the table-driven methods. For a number of ordinary size, 64 bits are
// enough and it is about as fast.

#include "schema/math/number_text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "schema/math/exact.hpp"
#include "schema/opcodes/scalars.hpp"

namespace gsg::schema::math {
namespace {

/// An unsigned integer with room for ten times 2^1076, the most that a double needs.
struct Natural {
  std::array<std::uint32_t, 36> words{};  // lowest first, and zero from `size` on
  int size = 0;
};

/// Sets `x` to `x * factor + y * y_factor`, which must not be negative. Factors are at most 2^30.
GSG_NOINLINE void combine(Natural& x, std::int64_t factor, const Natural& y,
                          std::int64_t y_factor) {
  x.size = std::max(x.size, y.size);
  std::int64_t carry = 0;
  for (int i = 0; i < x.size; ++i) {
    carry += x.words[i] * factor + y.words[i] * y_factor;
    x.words[i] = static_cast<std::uint32_t>(carry);
    carry >>= 32;
  }
  if (carry != 0) {
    x.words[x.size++] = static_cast<std::uint32_t>(carry);
  }
}

void scale(Natural& x, std::int64_t factor) {
  combine(x, factor, x, 0);
}

/// `value` times 2^`shift`.
Natural shifted_natural(std::uint64_t value, int shift) {
  Natural result{{static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32)}, 2};
  for (; shift > 0; shift -= 30) {
    scale(result, std::int64_t{1} << std::min(shift, 30));
  }
  return result;
}

/// Negative, zero or positive as `x` is below, equal to or above `y`.
GSG_NOINLINE int compare(const Natural& x, const Natural& y) {
  for (int i = std::max(x.size, y.size) - 1; i >= 0; --i) {
    if (x.words[i] != y.words[i]) {
      return x.words[i] < y.words[i] ? -1 : 1;
    }
  }
  return 0;
}

int compare_sum(Natural x, const Natural& y, const Natural& z) {
  combine(x, 1, y, 1);
  return compare(x, z);
}

/// The number is `value / unit`. Anything within `below` under it or `above` over it, in the same
/// unit, reads back as the same number.
struct RoundingInterval {
  Natural value;
  Natural unit;
  Natural below;
  Natural above;
  int ends = 0;  // 1 if the interval includes its ends, because ties read back as even

  void shift_digit() {
    scale(value, 10);
    scale(below, 10);
    scale(above, 10);
  }
  bool reaches_zero() const { return compare(value, below) < ends; }
  bool reaches_one() const { return compare_sum(value, above, unit) > -ends; }
};

/// A type's significant bits, and the exponent of its smallest value.
struct BinaryFormat {
  int precision;
  int least_exponent;
};

template <typename T>
constexpr BinaryFormat binary_format_of{
    std::numeric_limits<T>::digits,
    std::numeric_limits<T>::min_exponent - std::numeric_limits<T>::digits};

/// The number `significand` times 2^`exponent`, whose neighbours have the next significands.
struct Binary {
  std::uint64_t significand;
  int exponent;
  /// The neighbour below a power of two is half as far away as the one above.
  bool is_lopsided;

  /// In quarters of the significand's unit, how far below and above it things read back as it.
  std::uint64_t below() const { return is_lopsided ? 1 : 2; }
  static constexpr std::uint64_t above = 2;
  /// 1 if the very ends do too, because ties read back as even.
  int ends() const { return significand % 2 == 0 ? 1 : 0; }
};

Binary binary_of(double magnitude, BinaryFormat format) {
  const auto bits = __builtin_bit_cast(std::uint64_t, magnitude);
  const int biased = static_cast<int>(bits >> 52);
  const std::uint64_t hidden_bit = biased == 0 ? 0 : std::uint64_t{1} << 52;
  const int double_exponent = std::max(biased, 1) - 1075;
  const int exponent = std::max(double_exponent + 53 - format.precision, format.least_exponent);
  return {(bits << 12 >> 12 | hidden_bit) >> (exponent - double_exponent), exponent,
          bits << 12 == 0 && exponent > format.least_exponent};
}

RoundingInterval rounding_interval(const Binary& number) {
  const int up = std::max(number.exponent, 0);
  return {.value = shifted_natural(number.significand * 4, up),
          .unit = shifted_natural(4, up - number.exponent),
          .below = shifted_natural(number.below(), up),
          .above = shifted_natural(Binary::above, up),
          .ends = number.ends()};
}

/// The number 0.DIGITS times 10^`point`.
struct Decimal {
  std::array<char, std::numeric_limits<double>::max_digits10> digits{};
  int count = 0;
  int point = 0;
};

/// Whether the last digit is to be raised. `order` compares what is left over with half a unit.
bool rounds_up(char digit, bool may_round_down, bool may_round_up, int order) {
  return may_round_up && (order + digit % 2 > 0 || !may_round_down);
}

GSG_RARE Decimal decimal_of_any(const Binary& number) {
  RoundingInterval rest = rounding_interval(number);
  Decimal decimal;
  for (; rest.reaches_one(); ++decimal.point) {
    scale(rest.unit, 10);
  }
  for (rest.shift_digit(); !rest.reaches_one(); rest.shift_digit()) {
    --decimal.point;
  }
  for (;; rest.shift_digit()) {
    char& digit = decimal.digits[decimal.count++];
    for (digit = '0'; compare(rest.value, rest.unit) >= 0; ++digit) {
      combine(rest.value, 1, rest.unit, -1);
    }
    const bool may_round_down = rest.reaches_zero();
    const bool may_round_up = rest.reaches_one();
    if (may_round_down || may_round_up) {
      const int order = compare_sum(rest.value, rest.value, rest.unit);
      digit = static_cast<char>(digit + rounds_up(digit, may_round_down, may_round_up, order));
      return decimal;
    }
  }
}

/// The most bits after the point that leave room in 64 for quarters, times ten, and a sum.
constexpr int most_fraction_bits = 57;

/// The same for a number whose neighbours are at most 1 apart, so that only the digits of its
/// fraction can be left out.
Decimal decimal_of_ordinary(const Binary& number) {
  Decimal decimal;
  const std::uint64_t whole = number.significand >> -number.exponent;
  for (std::uint64_t power = 1; power <= whole; power *= 10) {
    ++decimal.point;
  }
  decimal.count = decimal.point;
  std::uint64_t left = whole;
  for (int i = decimal.count; i-- > 0; left /= 10) {
    decimal.digits[i] = static_cast<char>('0' + left % 10);
  }
  const int shift = 2 - number.exponent;
  const std::uint64_t unit = std::uint64_t{1} << shift;
  std::uint64_t value = number.significand * 4 % unit;
  std::uint64_t below = number.below();
  std::uint64_t above = Binary::above;
  for (bool is_done = value == 0; !is_done;) {
    char digit = static_cast<char>('0' + (value * 10 >> shift));
    value = value * 10 % unit;
    below *= 10;
    above *= 10;
    const bool may_round_down = value < below + number.ends();
    const bool may_round_up = value + above + number.ends() > unit;
    const int order = (2 * value > unit ? 1 : 0) - (2 * value < unit ? 1 : 0);
    digit = static_cast<char>(digit + rounds_up(digit, may_round_down, may_round_up, order));
    is_done = may_round_down || may_round_up;
    if (digit == '0' && decimal.count == 0) {
      --decimal.point;
    } else {
      decimal.digits[decimal.count++] = digit;
    }
  }
  return decimal;
}

Decimal shortest_decimal(double magnitude, BinaryFormat format) {
  const Binary number = binary_of(magnitude, format);
  const bool is_ordinary = number.exponent <= 0 && number.exponent >= -most_fraction_bits;
  return is_ordinary ? decimal_of_ordinary(number) : decimal_of_any(number);
}

/// Writes the digits with the decimal point after `point` of them, padding with zeros.
char* write_positional(const Decimal& decimal, int point, char* out) {
  for (int i = std::min(point - 1, 0); i < std::max(decimal.count, point); ++i) {
    if (i == point) {
      *out++ = '.';
    }
    *out++ = i >= 0 && i < decimal.count ? decimal.digits[i] : '0';
  }
  return out;
}

char* write_exponent(int exponent, char* out) {
  *out++ = 'e';
  *out++ = exponent < 0 ? '-' : '+';
  const int size = std::max(exponent, -exponent);
  for (int place = 100; place > 0; place /= 10) {
    if (size >= place) {
      *out++ = static_cast<char>('0' + size / place % 10);
    }
  }
  return out;
}

char* write_word(std::string_view word, char* out) {
  return std::copy(word.begin(), word.end(), out);
}

char* write_in_format(double value, BinaryFormat format, char* out) {
  if (is_nan(value)) {
    return write_word("nan", out);
  }
  if (has_sign_bit(value)) {
    *out++ = '-';
    value = -value;
  }
  if (value == infinity<double>) {
    return write_word("inf", out);
  }
  if (value == 0) {
    return write_word("0", out);
  }
  const Decimal decimal = shortest_decimal(value, format);
  // As in JavaScript, numbers from 1e-6 to under 1e21 have no exponent.
  if (decimal.point > -6 && decimal.point <= 21) {
    return write_positional(decimal, decimal.point, out);
  }
  return write_exponent(decimal.point - 1, write_positional(decimal, 1, out));
}

/// Keeps the first `kept` digits, which may be none or fewer.
void round_decimal(Decimal& decimal, int kept) {
  if (kept >= decimal.count) {
    return;
  }
  const bool is_raised = kept >= 0 && decimal.digits[kept] >= '5';
  decimal.count = std::max(kept, 0);
  while (is_raised && decimal.count > 0 && decimal.digits[decimal.count - 1] == '9') {
    --decimal.count;
  }
  if (is_raised && decimal.count == 0) {
    decimal = {.digits = {'1'}, .count = 1, .point = decimal.point + 1};
  } else if (is_raised) {
    ++decimal.digits[decimal.count - 1];
  }
}

char* write_fixed_in_format(double value, BinaryFormat format, FixedForm form, char* out) {
  constexpr int most_digits = 20;
  if (!(magnitude(value) < 1e21)) {
    return write_in_format(value, format, out);
  }
  Decimal decimal;
  if (value != 0) {
    decimal = shortest_decimal(magnitude(value), format);
  }
  const int decimals = std::clamp(form.decimals, 0, most_digits);
  round_decimal(decimal, decimal.point + decimals);
  if (value < 0 && decimal.count > 0) {
    *out++ = '-';
  }
  const int whole_digits = std::max(std::clamp(form.digits, 1, most_digits), decimal.point);
  for (int i = decimal.point - whole_digits; i < decimal.point + decimals; ++i) {
    if (i == decimal.point) {
      *out++ = '.';
    }
    *out++ = i >= 0 && i < decimal.count ? decimal.digits[i] : '0';
  }
  return out;
}

}  // namespace

std::size_t write_fixed(float value, FixedForm form, char* out) {
  return write_fixed_in_format(value, binary_format_of<float>, form, out) - out;
}

std::size_t write_fixed(double value, FixedForm form, char* out) {
  return write_fixed_in_format(value, binary_format_of<double>, form, out) - out;
}

std::size_t write_number(float value, char* out) {
  return write_in_format(value, binary_format_of<float>, out) - out;
}

std::size_t write_number(double value, char* out) {
  return write_in_format(value, binary_format_of<double>, out) - out;
}

}  // namespace gsg::schema::math
