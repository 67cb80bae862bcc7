#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/import/yarn/story.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::import::yarn {

inline constexpr std::string_view blanks = " \t";

/// A mistake after which the rest of its line can't be read.
struct SyntaxError {
  Span span;
  std::string message;
};

bool is_digit(char c);
/// Any character beyond ASCII counts as a letter.
bool is_name_character(char c);
bool is_name(std::string_view text);
std::string_view trimmed(std::string_view text);

/// A position in one line of a script. Nothing in Yarn goes on past the end of its line.
class Scanner {
 public:
  /// `text` is the whole file.
  Scanner(std::string_view text, Span line);

  std::size_t offset() const { return at_; }
  std::string_view rest() const { return text_.substr(at_); }
  bool is_at_end() const { return at_ == text_.size(); }
  /// A zero past the end.
  char peek(std::size_t ahead = 0) const;
  void advance(std::size_t bytes = 1) { at_ += bytes; }
  void skip_blanks();

  // These skip blanks first.

  bool sees(std::string_view sign);
  bool take(std::string_view sign);
  /// The same, unless the word is only the start of a name.
  bool take_word(std::string_view word);
  /// Its text is empty if there is none.
  Written take_name();
  /// These throw if it is not there. `what` describes it.
  void expect(std::string_view sign, std::string_view what);
  Written expect_name(std::string_view what);

  /// From an earlier offset to here, without blanks at the end.
  Span since(std::size_t start) const;
  /// Throws, and blames what comes next.
  [[noreturn]] void fail(std::string message) const;

 private:
  std::string_view text_;
  std::uint32_t file_;
  std::size_t at_;
};

}  // namespace gsg::compiler::import::yarn
