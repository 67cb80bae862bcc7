#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/ide/edit/splice/piece.hpp"

namespace gsg::compiler::ide::edit {

/// Thrown to give up an edit. The reason is a sentence for the author.
struct Refusal {
  std::string reason;
};

/// How the file's author writes, which new pieces follow.
struct Habits {
  bool is_json = false;
  std::string line_ending = "\n";
  /// JSON may be indented with tabs.
  char space = ' ';
  /// How much further in than its key a mapping begins, and a list.
  std::size_t indent = 2;
  std::size_t list_indent = 2;
  /// Inside brackets: what follows a key, a comma, and the opening brace.
  std::string colon = ": ";
  std::string after_comma = " ";
  std::string inside_braces;
  /// Even the smallest mapping has a line for each entry, as in a file that a tool wrote.
  bool spreads_mappings = false;
  bool spreads_lists = false;
};

struct Document {
  Piece root;
  /// What is before and after the root, such as a byte order mark and `---`.
  std::string head;
  std::string tail;
  /// The pieces are read as if it had one.
  bool lacks_last_line_ending = false;
  Habits habits;
};

/// Reads a text with the compiler's own reader, and refuses it with the first error. The name of
/// the file tells JSON from YAML.
Tree read_or_refuse(const std::string& file, std::string_view text);

Document read_document(const std::string& file, std::string_view text);

/// With `quotes_long_text`, text after `|` or `>` is written in quotes, for when the lines that now
/// follow it would be taken as a part of it.
std::string write_document(const Document& document, bool quotes_long_text = false);

}  // namespace gsg::compiler::ide::edit
