#include "compiler/base/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

namespace gsg::compiler::utf8 {
namespace {

struct WidthRun {
  char32_t first;
  char32_t last;
  std::uint8_t cells;
};

constexpr WidthRun width_runs[] = {
#include "compiler/base/cell_widths.inc"
};

}  // namespace

std::optional<CodePoint> decode(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) {
    return CodePoint{lead, 1};
  }
  if (bytes == 1 || bytes > 4 || bytes > text.size()) {
    return std::nullopt;
  }
  char32_t value = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!is_continuation(byte)) {
      return std::nullopt;
    }
    value = value << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < least_for_length[bytes] || value > 0x10FFFF || is_surrogate) {
    return std::nullopt;
  }
  return CodePoint{value, bytes};
}

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) {
    count += is_continuation(byte) ? 0 : 1;
  }
  return count;
}

std::size_t boundary(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) {
    return text.size();
  }
  for (int back = 0; back < 3 && offset > 0 && is_continuation(text[offset]); ++back) {
    --offset;
  }
  return offset;
}

std::size_t cell_width(char32_t code_point) {
  const auto* run = std::ranges::lower_bound(width_runs, code_point, {}, &WidthRun::last);
  return run != std::end(width_runs) && run->first <= code_point ? run->cells : 1;
}

}  // namespace gsg::compiler::utf8
