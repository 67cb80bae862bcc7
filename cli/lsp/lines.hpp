#pragma once

// The protocol gives a place as a line and a count of code units, and the compiler as an offset in
// bytes that starts after any byte order mark.

#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/sources.hpp"

namespace gsg::cli::lsp {

enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

std::size_t count_units(std::string_view text, Encoding encoding);
/// The bytes that the first `units` of the text take, up to the end of a character.
std::size_t length_of_units(std::string_view text, std::size_t units, Encoding encoding);

/// How many bytes of byte order marks the text begins with.
std::size_t mark_length(std::string_view text);

/// A text as the client has it. Its offsets count from its very start, unless they are said to be
/// the compiler's.
class Lines {
 public:
  Lines(std::string text, Encoding encoding);

  const std::string& text() const { return text_; }
  /// A place past the end of its line or of the text is taken as that end.
  std::size_t offset_of(const nlohmann::json& position) const;
  nlohmann::json position_at(std::size_t offset) const;

  std::uint32_t compiler_offset_of(const nlohmann::json& position) const;
  /// Takes the compiler's offsets.
  nlohmann::json range(std::size_t from, std::size_t to) const;
  /// Takes a diagnostic's place, and its length in code points.
  nlohmann::json range(compiler::Position start, std::size_t length) const;

  /// The protocol's edits that turn this text into another, each within a line where it can be.
  nlohmann::json edits_to(std::string_view changed) const;

 private:
  std::size_t advance(std::size_t offset, std::size_t units, Encoding encoding) const;
  void add_edit(nlohmann::json& edits, std::size_t from, std::size_t to,
                std::string_view text) const;

  std::string text_;
  Encoding encoding_;
  std::vector<std::size_t> starts_;
};

}  // namespace gsg::cli::lsp
