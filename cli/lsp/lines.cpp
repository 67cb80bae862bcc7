#include "cli/lsp/lines.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

namespace gsg::cli::lsp {
namespace {

using nlohmann::json;

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// All of a character's units are counted at its first byte, unless the units are bytes.
std::size_t units_of(char byte, Encoding encoding) {
  if (encoding == Encoding::Utf8) {
    return 1;
  }
  const bool is_pair = encoding == Encoding::Utf16 && static_cast<unsigned char>(byte) >= 0xF0;
  return continues_character(byte) ? 0 : is_pair ? 2 : 1;
}

std::vector<std::size_t> starts_of_lines(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) {
      starts.push_back(at + 1);
    }
  }
  return starts;
}

/// Each with its line ending.
std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::size_t> starts = starts_of_lines(text);
  starts.push_back(text.size());
  std::vector<std::string_view> lines;
  for (std::size_t line = 0; line + 1 < starts.size(); ++line) {
    lines.push_back(text.substr(starts[line], starts[line + 1] - starts[line]));
  }
  return lines;
}

std::size_t count_in(const json& position, const char* key) {
  if (!position.at(key).is_number_integer() || position.at(key) < 0) {
    throw std::invalid_argument(std::string("a position's ") + key + " must be a whole number");
  }
  return position.at(key);
}

}  // namespace

std::size_t count_units(std::string_view text, Encoding encoding) {
  std::size_t units = 0;
  for (const char byte : text) {
    units += units_of(byte, encoding);
  }
  return units;
}

std::size_t length_of_units(std::string_view text, std::size_t units, Encoding encoding) {
  std::size_t length = 0;
  for (std::size_t passed = 0;
       length < text.size() && (passed < units || continues_character(text[length])); ++length) {
    passed += units_of(text[length], encoding);
  }
  return length;
}

std::size_t mark_length(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::size_t length = 0;
  while (text.substr(length).starts_with(mark)) {
    length += mark.size();
  }
  return length;
}

Lines::Lines(std::string text, Encoding encoding)
    : text_(std::move(text)), encoding_(encoding), starts_(starts_of_lines(text_)) {}

std::size_t Lines::advance(std::size_t offset, std::size_t units, Encoding encoding) const {
  const std::string_view rest = std::string_view(text_).substr(offset);
  return offset + length_of_units(rest.substr(0, rest.find_first_of("\r\n")), units, encoding);
}

std::size_t Lines::offset_of(const json& position) const {
  const std::size_t line = count_in(position, "line");
  const std::size_t character = count_in(position, "character");
  return line < starts_.size() ? advance(starts_[line], character, encoding_) : text_.size();
}

json Lines::position_at(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const auto line = std::ranges::upper_bound(starts_, offset) - 1;
  const std::size_t character =
      count_units(std::string_view(text_).substr(*line, offset - *line), encoding_);
  return {{"line", line - starts_.begin()}, {"character", character}};
}

std::uint32_t Lines::compiler_offset_of(const json& position) const {
  const std::size_t offset = offset_of(position);
  return static_cast<std::uint32_t>(offset - std::min(offset, mark_length(text_)));
}

json Lines::range(std::size_t from, std::size_t to) const {
  const std::size_t mark = mark_length(text_);
  return {{"start", position_at(mark + from)}, {"end", position_at(mark + to)}};
}

json Lines::range(compiler::Position start, std::size_t length) const {
  const std::size_t line = std::clamp<std::size_t>(start.line, 1, starts_.size()) - 1;
  const std::size_t from = advance(std::max(starts_[line], mark_length(text_)),
                                   std::max(start.column, 1U) - 1, Encoding::Utf32);
  return {{"start", position_at(from)},
          {"end", position_at(advance(from, length, Encoding::Utf32))}};
}

void Lines::add_edit(json& edits, std::size_t from, std::size_t to, std::string_view text) const {
  const std::string_view old = std::string_view(text_).substr(from, to - from);
  // An edit can't begin or end within a character, or between the two bytes of a line ending.
  const auto is_within = [&](std::size_t at) {
    return at > 0 && at < old.size() && (continues_character(old[at]) || old[at - 1] == '\r');
  };
  auto head = static_cast<std::size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  while (is_within(head)) {
    --head;
  }
  std::size_t tail = 0;
  while (head + tail < std::min(old.size(), text.size()) &&
         old[old.size() - 1 - tail] == text[text.size() - 1 - tail]) {
    ++tail;
  }
  while (tail > 0 && is_within(old.size() - tail)) {
    --tail;
  }
  if (old != text) {
    edits.push_back(
        {{"range", {{"start", position_at(from + head)}, {"end", position_at(to - tail)}}},
         {"newText", text.substr(head, text.size() - head - tail)}});
  }
}

json Lines::edits_to(std::string_view changed) const {
  // A client that reads a file itself keeps the byte order mark out of its text.
  changed.remove_prefix(mark_length(text_) == 0 ? mark_length(changed) : 0);
  const std::vector<std::string_view> before = split_lines(text_);
  const std::vector<std::string_view> after = split_lines(changed);
  json edits = json::array();
  std::size_t next = 0;
  for (std::size_t line = 0; line < before.size(); ++line) {
    const std::size_t old_left = before.size() - line;
    const std::size_t new_left = after.size() - next;
    if (new_left < old_left || old_left == 1) {
      const std::size_t start = after[next].data() - changed.data();
      add_edit(edits, starts_[line], text_.size(), changed.substr(start));
      break;
    }
    // Lines were added after this one if the line that followed it now comes later.
    const auto first = after.begin() + static_cast<std::ptrdiff_t>(next) + 1;
    const auto last = first + static_cast<std::ptrdiff_t>(new_left - old_left) + 1;
    const auto follower = std::find(first, last, before[line + 1]);
    const auto end = follower != last ? follower : first;
    add_edit(edits, starts_[line], starts_[line + 1], {after[next].data(), end->data()});
    next = static_cast<std::size_t>(end - after.begin());
  }
  return edits;
}

}  // namespace gsg::cli::lsp
