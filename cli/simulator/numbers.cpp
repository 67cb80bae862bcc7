#include "cli/simulator/numbers.hpp"

#include <charconv>
#include <cmath>

namespace gsg::cli {
namespace {

template <typename Number>
std::optional<Number> parse_all(std::string_view text) {
  while (text.starts_with(' ')) {
    text.remove_prefix(1);
  }
  while (text.ends_with(' ')) {
    text.remove_suffix(1);
  }
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return number;
}

}  // namespace

std::optional<std::uint64_t> parse_count(std::string_view text) {
  return parse_all<std::uint64_t>(text);
}

std::optional<double> parse_seconds(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto top = parse_all<double>(text.substr(0, slash));
  const auto bottom =
      slash == std::string_view::npos ? 1.0 : parse_all<double>(text.substr(slash + 1));
  if (!top || !bottom || *top < 0 || *bottom <= 0 || !std::isfinite(*top / *bottom)) {
    return std::nullopt;
  }
  return *top / *bottom;
}

}  // namespace gsg::cli
