#include "compiler/import/yarn/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/syntax/input.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// Text that has been through a web page or a word processor has these in place of spaces.
constexpr std::string_view no_break_space = "\xC2\xA0";

}  // namespace

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_name_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_name_character);
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(read::skip_over(text, 0, blanks));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Scanner::Scanner(std::string_view text, Span line)
    : text_(text.substr(0, read::end_of(line))), file_(line.file), at_(line.offset) {}

char Scanner::peek(std::size_t ahead) const {
  return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
}

void Scanner::skip_blanks() {
  at_ = read::skip_over(text_, at_, blanks);
  while (rest().starts_with(no_break_space)) {
    at_ = read::skip_over(text_, at_ + no_break_space.size(), blanks);
  }
}

bool Scanner::sees(std::string_view sign) {
  skip_blanks();
  return rest().starts_with(sign);
}

bool Scanner::take(std::string_view sign) {
  const bool is_there = sees(sign);
  at_ += is_there ? sign.size() : 0;
  return is_there;
}

bool Scanner::take_word(std::string_view word) {
  const std::size_t start = at_;
  if (sees(word) && take_name().text == word) {
    return true;
  }
  at_ = start;
  return false;
}

Written Scanner::take_name() {
  skip_blanks();
  const std::size_t start = at_;
  while (is_name_character(peek()) && !rest().starts_with(no_break_space)) {
    ++at_;
  }
  return {std::string(text_.substr(start, at_ - start)), since(start)};
}

void Scanner::expect(std::string_view sign, std::string_view what) {
  if (!take(sign)) {
    fail(fmt::format("expected '{}' {}", sign, what));
  }
}

Written Scanner::expect_name(std::string_view what) {
  skip_blanks();
  if (!is_name_character(peek()) || is_digit(peek())) {
    fail(fmt::format("expected {}", what));
  }
  return take_name();
}

Span Scanner::since(std::size_t start) const {
  const std::size_t length = text_.substr(start, at_ - start).find_last_not_of(blanks) + 1;
  return {file_, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(length)};
}

void Scanner::fail(std::string message) const {
  const std::size_t length = read::skip_until(text_, at_, blanks) - at_;
  throw SyntaxError{{file_, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(length)},
                    std::move(message)};
}

}  // namespace gsg::compiler::import::yarn
