#include "compiler/import/kit/write_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import {
namespace {

constexpr std::size_t line_width = 100;
/// YAML looks only 1,024 characters ahead for the colon that makes a key.
constexpr std::size_t longest_simple_key = 1000;

bool is_control_character(char c) {
  return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

bool can_be_plain(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (text.empty() || text == "-" || text.starts_with("- ") || text.starts_with("---") ||
      text.starts_with("...") || read::is_word(text, "null")) {
    return false;
  }
  return std::string_view(" ?:,[]{}#&*!|>'\"%@`~").find(text.front()) == std::string_view::npos &&
         text.back() != ' ' && text.back() != ':' && !has(": ") && !has(" #") &&
         std::ranges::none_of(text, is_control_character);
}

/// Inside brackets, YAML ends a plain value at a comma or the like. And our own parser reports an
/// unclosed parenthesis there, taking it for a call that such a comma has split.
bool can_be_plain_in_brackets(std::string_view text) {
  return text.find_first_of(",[]{}?:") == std::string_view::npos &&
         std::ranges::count(text, '(') == std::ranges::count(text, ')');
}

std::string spell_scalar(std::string_view text, bool is_quoted) {
  if (!is_quoted && can_be_plain(text)) {
    return std::string(text);
  }
  std::string result = "\"";
  for (const char c : text) {
    if (c == '\n') {
      result += "\\n";
    } else if (is_control_character(c)) {
      result += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
    } else {
      result += c == '"' || c == '\\' ? "\\" : "";
      result += c;
    }
  }
  return result + '"';
}

/// Appends the tree in YAML's one-line style. Gives false, leaving the line unfinished, if it would
/// be longer than `room`, or if a value would need quotes only inside brackets.
bool append_in_brackets(const Tree& tree, std::size_t room, std::string& line) {
  if (tree.is_null() || tree.is_scalar()) {
    line += tree.is_null() ? "null" : spell_scalar(tree.text, tree.quoted);
    return line.size() <= room &&
           (tree.quoted || !can_be_plain(tree.text) || can_be_plain_in_brackets(tree.text));
  }
  line += tree.is_list() ? '[' : '{';
  for (const Tree& item : tree.items) {
    line += &item == tree.items.data() ? "" : ", ";
    if (!append_in_brackets(item, room, line)) {
      return false;
    }
  }
  for (const Entry& entry : tree.entries) {
    line += &entry == tree.entries.data() ? "" : ", ";
    line += spell_scalar(entry.key, !can_be_plain_in_brackets(entry.key)) + ": ";
    if (!append_in_brackets(entry.value, room, line)) {
      return false;
    }
  }
  line += tree.is_list() ? ']' : '}';
  return line.size() <= room;
}

std::optional<std::string> on_one_line(const Tree& tree, std::size_t column) {
  if (tree.is_scalar()) {
    return spell_scalar(tree.text, tree.quoted);
  }
  // A long row of numbers, such as a matrix, is no clearer for having a line for each.
  const bool is_row = tree.entries.empty() && std::ranges::all_of(tree.items, [](const Tree& item) {
                        return to_number(item).has_value();
                      });
  const std::size_t room = is_row ? std::string::npos : line_width - std::min(column, line_width);
  std::string line;
  return append_in_brackets(tree, room, line) ? std::optional(line) : std::nullopt;
}

/// The caller has indented the first line.
void append_block(const Tree& tree, std::size_t indent, std::string& out) {
  const std::size_t inner = indent + 2;
  for (const Tree& item : tree.items) {
    out.append(&item == tree.items.data() ? 0 : indent, ' ') += "- ";
    if (const auto line = on_one_line(item, inner)) {
      out += *line + '\n';
    } else {
      append_block(item, inner, out);
    }
  }
  for (const Entry& entry : tree.entries) {
    std::string key = spell_scalar(entry.key, false);
    if (key.size() > longest_simple_key) {
      key = fmt::format("? {}\n{}", key, std::string(indent, ' '));
    }
    out.append(&entry == tree.entries.data() ? 0 : indent, ' ') += key + ':';
    if (const auto line = on_one_line(entry.value, inner + key.size())) {
      out += ' ' + *line + '\n';
    } else {
      out.append("\n").append(inner, ' ');
      append_block(entry.value, inner, out);
    }
  }
}

}  // namespace

std::string write_yaml(const Tree& mapping) {
  std::string out;
  append_block(mapping, 0, out);
  return mapping.entries.empty() ? "{}\n" : out;
}

}  // namespace gsg::compiler::import
