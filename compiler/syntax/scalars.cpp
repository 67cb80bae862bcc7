#include "compiler/syntax/scalars.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "gsg/tree.hpp"

namespace gsg::compiler {
namespace read {

bool is_word(std::string_view text, std::string_view lower_case_word) {
  return std::ranges::equal(text, lower_case_word, [](char written, char lower) {
    return (written >= 'A' && written <= 'Z' ? written - 'A' + 'a' : written) == lower;
  });
}

namespace {

struct SignedDigits {
  bool negative = false;
  std::string_view digits;
};

SignedDigits split_sign(std::string_view text) {
  const bool negative = text.starts_with('-');
  return {negative, text.substr(negative || text.starts_with('+') ? 1 : 0)};
}

template <typename Number, typename... Base>
std::optional<Number> parse_unsigned(std::string_view digits, Base... base) {
  Number value{};
  const char* begin = digits.data();
  const char* end = begin + digits.size();
  const auto result = std::from_chars(begin, end, value, base...);
  if (digits.starts_with('-') || result.ec != std::errc() || result.ptr != end) {
    return std::nullopt;
  }
  return value;
}

std::optional<double> parse_magnitude(std::string_view digits) {
  if (digits == "inf" || digits == "Infinity" || is_word(digits, ".inf")) {
    return std::numeric_limits<double>::infinity();
  }
  if (digits == "nan" || digits == "NaN" || is_word(digits, ".nan")) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  // `from_chars` knows more words than these, and one of them is the name Nan.
  if (digits.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
    return std::nullopt;
  }
  return parse_unsigned<double>(digits);
}

}  // namespace
}  // namespace read

std::optional<bool> to_bool(const Tree& scalar) {
  const auto is = [&](std::string_view word) { return read::is_word(scalar.text, word); };
  if (is("true") || is("yes") || is("on")) {
    return true;
  }
  if (is("false") || is("no") || is("off")) {
    return false;
  }
  return std::nullopt;
}

std::optional<std::int64_t> to_integer(const Tree& scalar) {
  const auto [negative, digits] = read::split_sign(scalar.text);
  const auto magnitude = read::is_word(digits.substr(0, 2), "0x")
                             ? read::parse_unsigned<std::int64_t>(digits.substr(2), 16)
                             : read::parse_unsigned<std::int64_t>(digits, 10);
  return magnitude && negative ? -*magnitude : magnitude;
}

std::optional<double> to_number(const Tree& scalar) {
  const auto [negative, digits] = read::split_sign(scalar.text);
  if (const auto magnitude = read::parse_magnitude(digits)) {
    return negative ? -*magnitude : *magnitude;
  }
  if (const auto integer = to_integer(scalar)) {
    return static_cast<double>(*integer);
  }
  return std::nullopt;
}

}  // namespace gsg::compiler
