#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gsg/diagnostics.hpp"

namespace gsg::compiler {
namespace {

constexpr std::size_t most_typing_slips = 3;

/// What other tools call things, and what they are called here.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> other_words{
    {{"Then", "IfTrue"},
     {"Else", "IfFalse"},
     {"True", "IfTrue"},
     {"False", "IfFalse"},
     {"len", "length"}}};

bool same_letter(char a, char b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return lower(a) == lower(b);
}

/// Whether that many insertions, deletions, changes and swaps turn one into the other. With so few
/// allowed, trying each is cheaper than filling a table, and most candidates fail at once.
bool within_slips(std::string_view a, std::string_view b, std::size_t slips) {
  if (a.size() > b.size() + slips || b.size() > a.size() + slips) {
    return false;
  }
  while (!a.empty() && !b.empty() && same_letter(a.front(), b.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) {
    return true;
  }
  if (slips == 0) {
    return false;
  }
  const bool swapped =
      a.size() > 1 && b.size() > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
  return within_slips(a.substr(1), b.substr(1), slips - 1) ||
         within_slips(a.substr(1), b, slips - 1) || within_slips(a, b.substr(1), slips - 1) ||
         (swapped && within_slips(a.substr(2), b.substr(2), slips - 1));
}

std::string offer(std::string_view word) {
  return "; did you mean '" + std::string(word) + "'?";
}

}  // namespace

std::string suggest(std::string_view written, const std::vector<std::string_view>& candidates) {
  for (const auto& [theirs, ours] : other_words) {
    if (within_slips(written, theirs, 0) && std::ranges::count(candidates, ours) > 0) {
      return offer(ours);
    }
  }
  const std::size_t allowed = std::min((written.size() + 1) / 3, most_typing_slips);
  for (std::size_t slips = 0; slips <= allowed; ++slips) {
    for (const std::string_view candidate : candidates) {
      if (candidate != written && within_slips(written, candidate, slips)) {
        return offer(candidate);
      }
    }
  }
  return "";
}

}  // namespace gsg::compiler
