#include "compiler/analysis/expression/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

namespace gsg::compiler::expression {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

/// The text is valid UTF-8. Past its end there is a character of no bytes.
Character character_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) {
    return {};
  }
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) {
    return {lead, 1};
  }
  Character character{0, 1};
  character.code = lead & (0x7FU >> std::countl_one(lead));
  for (; offset + character.bytes < text.size(); ++character.bytes) {
    const auto next = static_cast<unsigned char>(text[offset + character.bytes]);
    if ((next & 0xC0U) != 0x80) {
      break;
    }
    character.code = character.code << 6U | (next & 0x3FU);
  }
  return character;
}

/// The spaces, dashes, quotes and operators that word processors and input methods put in place of
/// ASCII ones. Every other character beyond ASCII counts as a letter.
constexpr std::array<std::pair<char32_t, char32_t>, 13> foreign_punctuation{{
    {0x80, 0xA9},
    {0xAB, 0xB4},
    {0xBB, 0xBF},
    {0xD7, 0xD7},
    {0xF7, 0xF7},
    {0x2000, 0x200B},
    {0x200E, 0x206F},
    {0x2190, 0x22FF},
    {0x3000, 0x3003},
    {0x3008, 0x3011},
    {0xFEFF, 0xFEFF},
    {0xFF01, 0xFF0F},
    {0xFF1A, 0xFF20},
}};

bool is_decimal_digit(char32_t code) {
  return code >= '0' && code <= '9';
}

bool is_name_character(char32_t code) {
  if (code < 0x80) {
    return code == '_' || is_decimal_digit(code) ||
           ((code | 0x20U) >= 'a' && (code | 0x20U) <= 'z');
  }
  return std::ranges::none_of(foreign_punctuation, [code](const auto& range) {
    return code >= range.first && code <= range.second;
  });
}

std::size_t end_of_name(std::string_view text, std::size_t offset) {
  for (Character next = character_at(text, offset); is_name_character(next.code);
       next = character_at(text, offset)) {
    offset += next.bytes;
  }
  return offset;
}

Token scan_name(std::string_view text, std::size_t offset) {
  const std::string_view word = text.substr(offset, end_of_name(text, offset) - offset);
  const bool is_keyword =
      word == "and" || word == "or" || word == "not" || word == "true" || word == "false";
  return {is_keyword ? TokenKind::Symbol : TokenKind::Name, offset, word.size(), std::string(word)};
}

Token scan_number(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  Token token{TokenKind::Int, offset};
  const char* const first = &text[offset];
  const char* const last = first + rest.size();
  std::from_chars_result parsed{};
  if (rest.starts_with("0x") || rest.starts_with("0X")) {
    // Hexadecimal spells out bits, so the highest is the sign.
    std::uint32_t bits = 0;
    parsed = std::from_chars(first + 2, last, bits, 16);
    token.number = static_cast<std::int32_t>(bits);
  } else {
    parsed = std::from_chars(first, last, token.number);
    if (!std::all_of(first, parsed.ptr, is_decimal_digit)) {
      token.kind = TokenKind::Real;
    }
  }
  const auto digits = static_cast<std::size_t>(parsed.ptr - first);
  token.length = end_of_name(rest, digits);
  if (parsed.ec == std::errc::result_out_of_range) {
    return {TokenKind::Error, offset, token.length, "this number is out of range"};
  }
  if (parsed.ec != std::errc() || token.length != digits) {
    return {TokenKind::Error, offset, token.length,
            fmt::format("'{}' is not a number; numbers have no unit or suffix, and a name that "
                        "starts with a digit goes in backticks",
                        rest.substr(0, token.length))};
  }
  return token;
}

Token scan_quoted(std::string_view text, std::size_t offset) {
  constexpr std::string_view escapes = "\\'\"`nt";
  constexpr std::string_view meanings = "\\'\"`\n\t";
  const char quote = text[offset];
  Token token{quote == '`' ? TokenKind::Name : TokenKind::String, offset};
  for (std::size_t i = offset + 1; i < text.size(); ++i) {
    if (text[i] == quote) {
      token.length = i + 1 - offset;
      return token;
    }
    const bool may_escape = text[i] == '\\' && i + 1 < text.size();
    const std::size_t escape = may_escape ? escapes.find(text[i + 1]) : std::string_view::npos;
    if (escape == std::string_view::npos) {
      token.text += text[i];
    } else {
      token.text += meanings[escape];
      ++i;
    }
  }
  return {TokenKind::Error, offset, 1, fmt::format("this {} is never closed", quote)};
}

/// The longest come first.
constexpr std::array<std::string_view, 28> operator_symbols{
    "//=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "//", "**", "<<", ">>",
    "+",   "-",  "*",  "/",  "%",  "<",  ">",  "=",  "(",  ")",  "[",  "]",  ",",  "."};

constexpr std::array<std::pair<std::string_view, std::string_view>, 3> word_symbols{
    {{"&&", "and"}, {"||", "or"}, {"!", "not"}}};

Token scan_symbol(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  for (const std::string_view symbol : operator_symbols) {
    if (rest.starts_with(symbol)) {
      return {TokenKind::Symbol, offset, symbol.size(), std::string(symbol)};
    }
  }
  for (const auto& [symbol, word] : word_symbols) {
    if (rest.starts_with(symbol)) {
      return {TokenKind::Symbol, offset, symbol.size(), std::string(word)};
    }
  }
  const Character other = character_at(text, offset);
  if (other.code < 0x80) {
    return {TokenKind::Symbol, offset, 1, std::string(1, rest.front())};
  }
  return {TokenKind::Error, offset, other.bytes,
          fmt::format("'{}' (U+{:04X}) can't be used in an expression; type the plain ASCII form",
                      rest.substr(0, other.bytes), static_cast<std::uint32_t>(other.code))};
}

}  // namespace

bool is_name_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || is_name_character(code);
}

Token scan_token(std::string_view text, std::size_t offset) {
  offset = text.find_first_not_of(" \t\r\n", offset);
  if (offset == std::string_view::npos) {
    return {TokenKind::End, text.size()};
  }
  const char32_t first = character_at(text, offset).code;
  if (is_decimal_digit(first) ||
      (first == '.' && is_decimal_digit(character_at(text, offset + 1).code))) {
    return scan_number(text, offset);
  }
  if (first == '\'' || first == '"' || first == '`') {
    return scan_quoted(text, offset);
  }
  return is_name_character(first) ? scan_name(text, offset) : scan_symbol(text, offset);
}

}  // namespace gsg::compiler::expression
