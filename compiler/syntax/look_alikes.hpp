#pragma once

// Word processors, spreadsheets and input methods put other characters in place of ASCII's signs,
// digits and spaces. A number written with them looks right, and is only text to a parser.

#include <optional>
#include <string>
#include <string_view>

namespace gsg::compiler::read {

struct LookAlikes {
  /// The text with ASCII in place of each look-alike, and without any spaces.
  std::string plain;
  /// Names the first look-alike, and says what to type instead.
  std::string advice;
};

/// Nothing if the text has none.
std::optional<LookAlikes> find_look_alikes(std::string_view text);

}  // namespace gsg::compiler::read
