#include "cli/header/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "gsg/cpp/enums.hpp"

namespace gsg::cli::header {
namespace {

/// Keywords, macros of common headers that are not in capitals, and namespaces that a header uses.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class compl concept const consteval constexpr constinit const_cast continue"
    " contract_assert co_await co_return co_yield decltype default delete do double dynamic_cast"
    " else enum explicit export extern false float for friend goto if inline int long mutable"
    " namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq"
    " alloca assert errno far i386 interface linux math_errhandling near offsetof sched_priority"
    " setjmp small stderr stdin stdout strdupa unix va_arg va_copy va_end va_start L_ctermid"
    " L_cuserid L_tmpnam P_tmpdir"
    " enums gsg gsg_enum_order std ";

/// Letters that every compiler takes anywhere in an identifier: Latin, Greek, Cyrillic, Hebrew,
/// Arabic, kana, Han and Hangul.
constexpr std::array<std::pair<char32_t, char32_t>, 14> portable_letters{{{0xC0, 0xD6},
                                                                          {0xD8, 0xF6},
                                                                          {0xF8, 0x1F5},
                                                                          {0x38E, 0x3A1},
                                                                          {0x3A3, 0x3CE},
                                                                          {0x400, 0x481},
                                                                          {0x490, 0x4C4},
                                                                          {0x5D0, 0x5EA},
                                                                          {0x621, 0x64A},
                                                                          {0x3041, 0x3096},
                                                                          {0x30A1, 0x30FA},
                                                                          {0x30FC, 0x30FE},
                                                                          {0x4E00, 0x9FA5},
                                                                          {0xAC00, 0xD7A3}}};

bool is_between(char32_t letter, char32_t first, char32_t last) {
  return letter >= first && letter <= last;
}

bool is_portable(char32_t letter) {
  return is_between(letter, 'a', 'z') || is_between(letter, 'A', 'Z') ||
         is_between(letter, '0', '9') || std::ranges::any_of(portable_letters, [&](auto range) {
           return is_between(letter, range.first, range.second);
         });
}

/// The first code point and its length. A byte that begins none, as in a file's name, gives 0.
std::pair<char32_t, std::size_t> first_letter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return {lead, 1};
  }
  char32_t letter = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if (i == text.size() || (text[i] & 0xC0) != 0x80) {
      return {0, 1};
    }
    letter = letter << 6 | (text[i] & 0x3F);
  }
  return {length == 1 ? 0 : letter, length};
}

bool may_be_macro(std::string_view word) {
  return word.size() > 1 && std::ranges::all_of(word, [](char letter) {
           return letter == '_' || is_between(letter, 'A', 'Z') || is_between(letter, '0', '9');
         });
}

/// Leaves no underscore at the start or beside another, as C++ reserves those.
std::string keep_letters(std::string_view name) {
  std::string word;
  while (!name.empty()) {
    const auto [letter, length] = first_letter(name);
    if (is_portable(letter)) {
      word += name.substr(0, length);
    } else if (letter > 0x7F) {
      word += fmt::format("u{:04x}", static_cast<std::uint32_t>(letter));
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
    name.remove_prefix(length);
  }
  return word;
}

}  // namespace

std::string literal(std::string_view text) {
  std::string written = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\' || letter == '?') {
      written += {'\\', letter};
    } else if (is_between(byte, ' ', '~')) {
      written += letter;
    } else {
      written += fmt::format("\\{:03o}", byte);
    }
  }
  return written + '"';
}

std::string identifier(std::string_view name) {
  std::string word = keep_letters(name);
  if (word.empty() || is_between(word[0], '0', '9')) {
    word.insert(0, "n");
  }
  const bool is_reserved = reserved_words.find(' ' + word + ' ') != std::string_view::npos;
  if ((is_reserved || may_be_macro(word)) && word.back() != '_') {
    word += '_';
  }
  return word;
}

std::vector<std::string> identifiers(const std::vector<std::string>& names,
                                     const std::vector<std::string>& taken) {
  std::vector<std::string> words;
  std::map<std::string, int> uses;
  for (const std::string& name : names) {
    ++uses[words.emplace_back(identifier(name))];
  }
  std::set<std::string> given(taken.begin(), taken.end());
  std::vector<std::size_t> clashing;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool has_claim = uses[words[i]] == 1 || words[i] == names[i];
    if (!has_claim || !given.insert(words[i]).second) {
      clashing.push_back(i);
    }
  }
  for (const std::size_t i : clashing) {
    const std::string stem = words[i].back() == '_' ? words[i] : words[i] + '_';
    auto hash = static_cast<std::uint32_t>(hash_name(names[i]));
    do {
      words[i] = fmt::format("{}{:08x}", stem, hash++);
    } while (!given.insert(words[i]).second);
  }
  return words;
}

bool is_namespace(std::string_view text) {
  for (std::size_t end = text.find("::"); end != std::string_view::npos; end = text.find("::")) {
    if (identifier(text.substr(0, end)) != text.substr(0, end)) {
      return false;
    }
    text.remove_prefix(end + 2);
  }
  return identifier(text) == text;
}

}  // namespace gsg::cli::header
