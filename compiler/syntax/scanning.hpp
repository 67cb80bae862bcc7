#pragma once

// Finding places in source text. The parsers say what a value is and at most where it starts.
// Each function gives an offset into `text`, which is `text.size()` if it runs off the end.

#include <cstddef>
#include <optional>
#include <string_view>

namespace gsg::compiler::read {

inline constexpr std::string_view blanks = " \t";
inline constexpr std::string_view whitespace = " \t\r\n";

constexpr bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

std::size_t skip_over(std::string_view text, std::size_t from, std::string_view set);
std::size_t skip_until(std::string_view text, std::size_t from, std::string_view set);
/// Skips YAML's comments as well as the characters of `set`.
std::size_t skip_comments_and(std::string_view text, std::size_t from, std::string_view set);

/// Just past the quote that closes the one at `quote`, if there is one.
std::optional<std::size_t> end_of_quoted(std::string_view text, std::size_t quote);

/// Where byte `offset` of `value` is written, for a scalar that starts at `start`.
std::size_t locate_in_scalar(std::string_view text, std::size_t start, std::string_view value,
                             std::size_t offset);

}  // namespace gsg::compiler::read
