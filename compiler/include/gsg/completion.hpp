#pragma once

// Help with the text at one place, which may be half typed. Offsets are those of a Cursor.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/project.hpp"

namespace gsg::compiler {

struct Suggestion {
  std::string label;
  /// What to write. A key has its colon, and JSON has its quotes.
  std::string insert;
  Symbol::Kind kind = Symbol::Kind::Keyword;
  /// A type or a signature.
  std::string detail;
  std::string doc;
};

struct Completion {
  /// The word around the cursor, which a suggestion replaces.
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  /// All that may stand there, whatever has been typed of the word. The likeliest come first.
  std::vector<Suggestion> suggestions;
};

Completion complete(const Project& project, const Cursor& cursor);

struct Hover {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  /// Code, such as `hp: int`.
  std::string signature;
  std::string doc;
  /// It is a name that some file declares, and none of the language's own words.
  bool is_declared = false;
};

std::optional<Hover> hover(const Project& project, const Cursor& cursor);

struct QuickFix {
  std::string title;
  /// The file's whole new text, without a byte order mark.
  std::string text;
};

/// The changes that a diagnostic's message suggests.
std::vector<QuickFix> quick_fixes(const Diagnostic& diagnostic, const FileReader& reader);

}  // namespace gsg::compiler
