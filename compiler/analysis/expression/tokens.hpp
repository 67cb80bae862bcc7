#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace gsg::compiler::expression {

enum class TokenKind : std::uint8_t { End, Int, Real, String, Name, Symbol, Error };

struct Token {
  TokenKind kind = TokenKind::End;
  std::size_t offset = 0;
  std::size_t length = 0;
  /// A name or string without its quotes, or an error's message. The words `and`, `or`, `not`,
  /// `true` and `false` are symbols, and `&&`, `||` and `!` become the first three.
  std::string text;
  double number = 0;

  std::size_t end() const { return offset + length; }
  bool is(std::string_view symbol) const { return kind == TokenKind::Symbol && text == symbol; }
};

/// Whether a byte of UTF-8 may be part of a name. Every one beyond ASCII is taken to be.
bool is_name_byte(char byte);

/// The first token at or after `offset`.
Token scan_token(std::string_view text, std::size_t offset);

}  // namespace gsg::compiler::expression
