#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gsg::compiler::utf8 {

inline constexpr std::string_view replacement = "\xEF\xBF\xBD";

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 1;
};

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// The first code point of `text`, which is not empty; nothing if its bytes are not valid UTF-8.
std::optional<CodePoint> decode(std::string_view text);

std::size_t count_code_points(std::string_view text);

/// The start of the code point that holds the byte at `offset`, or the end of the text.
std::size_t boundary(std::string_view text, std::size_t offset);

/// The cells that a terminal gives it: 0, 1 or 2.
std::size_t cell_width(char32_t code_point);

}  // namespace gsg::compiler::utf8
