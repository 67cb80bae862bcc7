#include "compiler/syntax/look_alikes.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>

#include "compiler/base/utf8.hpp"

namespace gsg::compiler::read {
namespace {

struct LookAlikeRange {
  char32_t first = 0;
  char32_t last = 0;
  /// Empty for a space, or a mark that can't be seen.
  std::string_view meant;
};

constexpr auto look_alike_ranges = std::to_array<LookAlikeRange>({
    // Hyphens, dashes and minus signs, with the Japanese long vowel that the minus key types.
    {0x02D7, 0x02D7, "-"},
    {0x2010, 0x2015, "-"},
    {0x2043, 0x2043, "-"},
    {0x207B, 0x207B, "-"},
    {0x208B, 0x208B, "-"},
    {0x2212, 0x2212, "-"},
    {0x2796, 0x2796, "-"},
    {0x30FC, 0x30FC, "-"},
    {0xFE58, 0xFE58, "-"},
    {0xFE63, 0xFE63, "-"},
    {0xFF70, 0xFF70, "-"},
    // Plus signs and decimal points.
    {0x207A, 0x207A, "+"},
    {0x2795, 0x2795, "+"},
    {0xFE62, 0xFE62, "+"},
    {0x066B, 0x066B, "."},
    {0x2024, 0x2024, "."},
    {0x3002, 0x3002, "."},
    {0xFE52, 0xFE52, "."},
    // Numbers in one character.
    {0x00BC, 0x00BC, ".25"},
    {0x00BD, 0x00BD, ".5"},
    {0x00BE, 0x00BE, ".75"},
    {0x221E, 0x221E, "inf"},
    // Spaces, separators of thousands, soft hyphens, joiners and marks of direction.
    {0x0085, 0x0085, ""},
    {0x00A0, 0x00A0, ""},
    {0x00AD, 0x00AD, ""},
    {0x061C, 0x061C, ""},
    {0x066C, 0x066C, ""},
    {0x1680, 0x1680, ""},
    {0x180E, 0x180E, ""},
    {0x2000, 0x200F, ""},
    {0x2028, 0x202F, ""},
    {0x205F, 0x206F, ""},
    {0x3000, 0x3000, ""},
    {0xFE00, 0xFE0F, ""},
    {0xFEFF, 0xFEFF, ""},
});

/// Each is followed by its other nine digits: those of Arabic, Persian, the scripts of South and
/// South-East Asia, and the mathematical alphabets.
constexpr auto zeros_of_scripts =
    std::to_array<char32_t>({0x0660, 0x06F0, 0x07C0, 0x0966,  0x09E6,  0x0A66,  0x0AE6,  0x0B66,
                             0x0BE6, 0x0C66, 0x0CE6, 0x0D66,  0x0DE6,  0x0E50,  0x0ED0,  0x0F20,
                             0x1040, 0x17E0, 0x1810, 0x1D7CE, 0x1D7D8, 0x1D7E2, 0x1D7EC, 0x1D7F6});

std::optional<std::string> ascii_meant_by(char32_t code) {
  // The full-width forms are in the order of ASCII.
  if (code >= 0xFF01 && code <= 0xFF5E) {
    return std::string(1, static_cast<char>(code - 0xFF01 + '!'));
  }
  for (const char32_t zero : zeros_of_scripts) {
    if (code >= zero && code <= zero + 9) {
      return std::string(1, static_cast<char>(code - zero + '0'));
    }
  }
  for (const LookAlikeRange& range : look_alike_ranges) {
    if (code >= range.first && code <= range.last) {
      return std::string(range.meant);
    }
  }
  return std::nullopt;
}

std::string advice_on_look_alike(std::string_view written, char32_t code, std::string_view meant) {
  const auto number = static_cast<std::uint32_t>(code);
  if (meant.empty()) {
    return fmt::format("it holds U+{:04X}, a special space or invisible mark; delete that", number);
  }
  return fmt::format("it holds {}'{}' (U+{:04X}); type '{}' in its place",
                     code == 0x2212 ? "the typographic minus sign " : "", written, number, meant);
}

}  // namespace

std::optional<LookAlikes> find_look_alikes(std::string_view text) {
  LookAlikes found;
  while (!text.empty()) {
    const utf8::CodePoint next = utf8::decode(text).value_or(utf8::CodePoint{});
    const std::string_view written = text.substr(0, next.bytes);
    text.remove_prefix(next.bytes);
    if (const auto meant = next.bytes > 1 ? ascii_meant_by(next.value) : std::nullopt) {
      found.plain += *meant;
      if (found.advice.empty()) {
        found.advice = advice_on_look_alike(written, next.value, *meant);
      }
    } else if (written != " ") {
      found.plain += written;
    }
  }
  return found.advice.empty() ? std::nullopt : std::optional(found);
}

}  // namespace gsg::compiler::read
