#include "compiler/import/kit/write_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "compiler/syntax/quoting.hpp"

namespace gsg::compiler::import {
namespace {

constexpr std::size_t line_width = 100;
/// YAML looks only 1,024 characters ahead for the colon that makes a key.
constexpr std::size_t longest_simple_key = 1000;

using read::can_be_plain;
using read::can_be_plain_in_brackets;

std::string spell_scalar(std::string_view text, bool is_quoted) {
  return !is_quoted && can_be_plain(text) ? std::string(text) : read::in_double_quotes(text);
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
