// The readers give the span of each key and value. This cuts up all the text between those, and
// gives every byte of it to some piece.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/ide/edit/splice/aliases.hpp"
#include "compiler/ide/edit/splice/document.hpp"
#include "compiler/ide/edit/splice/habits.hpp"
#include "compiler/syntax/json.hpp"
#include "compiler/syntax/scanning.hpp"
#include "compiler/syntax/yaml.hpp"

namespace gsg::compiler::ide::edit {
namespace {

using read::blanks;
using read::skip_over;
using read::skip_until;
using read::whitespace;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

Sources sources_of_text(std::string_view text) {
  return Sources([text](const std::string&) { return std::string(text); });
}

/// The text has been read once already, so it has no mistakes.
Tree read_keeping_aliases(const std::string& file, std::string_view text) {
  Sources sources = sources_of_text(text);
  const std::uint32_t index = sources.open(file).value_or(0);
  Diagnostics unreported(sources);
  return read::parse_yaml({.sources = sources,
                           .file = index,
                           .text = sources.files()[index].text,
                           .diagnostics = unreported,
                           .keeps_aliases = true});
}

class Cutter {
 public:
  /// The text ends in a line ending.
  explicit Cutter(std::string_view text) : text_(text) {}

  void cut_root(const Tree& tree, Document& document) {
    Piece& root = document.root;
    const Style style = style_of(tree);
    if (style == Style::Empty) {
      document.head += text_;
      return;
    }
    const bool is_block = style == Style::BlockList || style == Style::BlockMapping;
    document.head += cut_to(is_block ? end_of_prologue(tree.span.offset) : tree.span.offset);
    cut_value(tree, root, 0);
    document.tail = cut_to(text_.size());
    // Comments at the end of the file belong to the root, unless the document has a closing `...`.
    if (is_block && read::skip_comments_and(document.tail, 0, whitespace) == document.tail.size()) {
      root.margins.below = std::exchange(document.tail, "");
    }
  }

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  std::size_t next_token() const { return read::skip_comments_and(text_, cursor_, whitespace); }
  std::size_t next_line(std::size_t offset) const {
    return std::min(skip_until(text_, offset, "\n") + 1, text_.size());
  }
  std::size_t line_start(std::size_t offset) const {
    return text_.substr(0, offset).rfind('\n') + 1;
  }
  bool ends_line(std::size_t offset) const {
    return read::is_one_of(at(skip_over(text_, offset, blanks)), "#\r\n");
  }

  std::string cut_to(std::size_t end) {
    end = std::clamp(end, cursor_, text_.size());
    const std::size_t start = std::exchange(cursor_, end);
    return std::string(text_.substr(start, end - start));
  }

  /// Past the last line before the root that is more than a comment, such as `---`.
  std::size_t end_of_prologue(std::size_t root) const {
    std::size_t end = 0;
    for (std::size_t line = 0; line < line_start(root); line = next_line(line)) {
      end = ends_line(line) ? end : next_line(line);
    }
    return end;
  }

  Style style_of(const Tree& tree) const {
    const char first = at(tree.span.offset);
    if (tree.is_null()) {
      return tree.text.empty() ? Style::Empty : Style::Scalar;
    }
    if (tree.is_scalar()) {
      if (first == '*') {
        return Style::Alias;
      }
      return tree.quoted && read::is_one_of(first, "|>") ? Style::BlockText : Style::Scalar;
    }
    if (read::is_one_of(first, "[{")) {
      return Style::Brackets;
    }
    return tree.is_list() ? Style::BlockList : Style::BlockMapping;
  }

  /// Spaces at the end of the last line are a part of the text, and after `+`, so are blank lines.
  std::size_t end_of_block_text(const Tree& tree) const {
    std::size_t end = skip_until(text_, read::end_of(tree.span), "\r\n");
    const bool keeps_breaks = at(skip_over(text_, tree.span.offset, "|>123456789")) == '+';
    while (keeps_breaks && read::is_one_of(at(skip_over(text_, next_line(end), blanks)), "\r\n")) {
      end = skip_over(text_, next_line(end), blanks);
    }
    return end;
  }

  void cut_value(const Tree& tree, Piece& piece, std::size_t column) {
    piece.kind = tree.kind;
    piece.quoted = tree.quoted;
    piece.text = tree.text;
    Spelling& spelling = piece.spelling;
    spelling.style = style_of(tree);
    spelling.offset = tree.span.offset;
    spelling.column = column;
    spelling.was_in_brackets = brackets_depth_ > 0;
    const bool is_block =
        spelling.style == Style::BlockList || spelling.style == Style::BlockMapping;
    if (is_block && brackets_depth_ > 0) {
      cut_bare_pair(tree, piece);
    } else if (is_block) {
      cut_block(tree, piece);
    } else if (spelling.style == Style::Brackets) {
      cut_brackets(tree, piece);
    } else if (spelling.style == Style::BlockText) {
      spelling.text = cut_to(end_of_block_text(tree));
    } else if (spelling.style != Style::Empty) {
      spelling.text = cut_to(read::end_of(tree.span));
    }
  }

  /// The `a: 1` of `[a: 1]`, which is a mapping without braces.
  void cut_bare_pair(const Tree& tree, Piece& piece) {
    const std::size_t start = cursor_;
    Piece& entry = piece.members.emplace_back();
    entry.lead.seat = Seat::BracketEntry;
    cut_member(tree, 0, entry, piece.spelling.column);
    piece.spelling.style = Style::Brackets;
    piece.spelling.text = text_.substr(start, cursor_ - start);
  }

  /// Gives the lines before the token at the cursor to a member that starts a line.
  void cut_lines_before(Piece& member, std::size_t token) {
    std::size_t attached = cursor_;
    for (std::size_t line = cursor_; line < line_start(token); line = next_line(line)) {
      attached = at(skip_over(text_, line, blanks)) == '#' ? attached : next_line(line);
    }
    member.margins.apart = cut_to(attached);
    member.margins.above = cut_to(line_start(token));
  }

  /// Reads on from a key or dash, up to the value, or to the end of the line if the value is below.
  void cut_gap(const Tree& value, Piece& member, bool has_key) {
    const Style style = style_of(value);
    const std::size_t start = cursor_;
    if (has_key && at(next_token()) == ':') {
      cursor_ = next_token() + 1;
    }
    const std::size_t anchor =
        style == Style::Empty ? skip_over(text_, cursor_, blanks) : next_token();
    if (at(anchor) == '&' && (style == Style::Empty || anchor < value.span.offset)) {
      cursor_ = skip_until(text_, anchor, " \t\r\n,[]{}");
      member.lead.anchor = text_.substr(anchor + 1, cursor_ - anchor - 1);
    }
    const bool is_below = (style == Style::BlockList || style == Style::BlockMapping) &&
                          brackets_depth_ == 0 && ends_line(cursor_);
    if (style != Style::Empty && !is_below) {
      cursor_ = std::max<std::size_t>(cursor_, value.span.offset);
    }
    member.lead.gap = text_.substr(start, cursor_ - start);
    member.lead.gap_style = style;
    if (is_below) {
      member.margins.beside = cut_to(next_line(cursor_));
    }
  }

  /// The cursor is at the member's key, dash or value.
  void cut_member(const Tree& holder, std::size_t index, Piece& member, std::size_t column) {
    member.lead.offset = cursor_;
    member.lead.column = member.margins.column = column;
    if (holder.is_mapping()) {
      member.key = holder.entries[index].key;
      member.lead.key = cut_to(read::end_of(holder.entries[index].key_span));
    } else if (member.lead.seat == Seat::BlockItem) {
      ++cursor_;
    }
    const Tree& value = holder.is_mapping() ? holder.entries[index].value : holder.items[index];
    cut_gap(value, member, holder.is_mapping());
    cut_value(value, member, column);
  }

  void cut_block(const Tree& tree, Piece& piece) {
    piece.members.resize(tree.items.size() + tree.entries.size());
    for (std::size_t index = 0; index < piece.members.size(); ++index) {
      Piece& member = piece.members[index];
      member.lead.seat = tree.is_list() ? Seat::BlockItem : Seat::BlockEntry;
      const std::size_t token = next_token();
      const std::size_t column = token - line_start(token);
      piece.spelling.inner_column = column;
      cut_lines_before(member, token);
      cursor_ = token;
      cut_member(tree, index, member, column);
      const Style style = member.spelling.style;
      if (style != Style::BlockList && style != Style::BlockMapping) {
        member.margins.beside = cut_to(next_line(cursor_));
      }
      member.margins.below = cut_to(end_of_comments_beyond(column));
    }
  }

  std::size_t end_of_comments_beyond(std::size_t column) const {
    std::size_t end = cursor_;
    for (std::size_t line = cursor_; line < text_.size() && ends_line(line);
         line = next_line(line)) {
      const std::size_t first = skip_over(text_, line, blanks);
      if (at(first) == '#' && first - line <= column) {
        break;
      }
      end = at(first) == '#' ? next_line(line) : end;
    }
    return end;
  }

  void cut_brackets(const Tree& tree, Piece& piece) {
    Spelling& spelling = piece.spelling;
    ++brackets_depth_;
    ++cursor_;
    bool starts_line = ends_line(cursor_);
    spelling.after_opening = cut_to(starts_line ? next_line(cursor_) : next_token());
    piece.members.resize(tree.items.size() + tree.entries.size());
    spelling.has_line_for_each = starts_line || piece.members.size() > 1;
    spelling.inner_column = nowhere;
    for (std::size_t index = 0; index < piece.members.size(); ++index) {
      Piece& member = piece.members[index];
      member.lead.seat = tree.is_list() ? Seat::BracketItem : Seat::BracketEntry;
      member.lead.brackets_offset = index > 0 || starts_line ? spelling.offset : nowhere;
      member.lead.starts_line = starts_line;
      spelling.has_line_for_each = spelling.has_line_for_each && (starts_line || index == 0);
      const std::size_t token = next_token();
      if (starts_line) {
        cut_lines_before(member, token);
        spelling.inner_column = std::min(spelling.inner_column, token - cursor_);
      }
      member.lead.space_before = cut_to(token);
      cut_member(tree, index, member,
                 starts_line ? member.lead.space_before.size() : spelling.column);
      spelling.has_last_comma = at(next_token()) == ',';
      if (spelling.has_last_comma) {
        member.lead.space_before_comma = cut_to(next_token());
        ++cursor_;
      }
      starts_line = ends_line(cursor_);
      member.margins.beside = starts_line ? cut_to(next_line(cursor_)) : "";
    }
    spelling.closes_on_own_line = starts_line;
    spelling.before_closing = cut_to(next_token());
    cut_to(cursor_ + 1);
    spelling.text = text_.substr(spelling.offset, cursor_ - spelling.offset);
    --brackets_depth_;
  }

  std::string_view text_;
  /// Everything before this belongs to some piece.
  std::size_t cursor_ = 0;
  std::size_t brackets_depth_ = 0;
};

}  // namespace

Tree read_or_refuse(const std::string& file, std::string_view text) {
  Sources sources = sources_of_text(text);
  Diagnostics diagnostics(sources);
  std::optional<Tree> tree = read_tree(sources, sources.open(file).value_or(0), diagnostics);
  if (!tree) {
    const Diagnostic first = diagnostics.sorted().front();
    throw Refusal{fmt::format("Line {} can't be read: {}.", first.position.line, first.message)};
  }
  return std::move(*tree);
}

Document read_document(const std::string& file, std::string_view text) {
  const bool is_json = read::names_json(file);
  Tree tree = read_or_refuse(file, text);
  const bool may_have_aliases = !is_json && (text.find('&') != std::string_view::npos ||
                                             text.find("<<") != std::string_view::npos);
  if (may_have_aliases) {
    tree = read_keeping_aliases(file, text);
  }
  Document document;
  if (text.starts_with(byte_order_mark)) {
    document.head = byte_order_mark;
    text.remove_prefix(byte_order_mark.size());
  }
  document.lacks_last_line_ending = !text.empty() && !text.ends_with('\n');
  const std::string_view last_ending = text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  const std::string whole =
      fmt::format("{}{}", text, document.lacks_last_line_ending ? last_ending : "");
  Cutter(whole).cut_root(tree, document);
  if (may_have_aliases) {
    expand_aliases(document.root);
  }
  document.habits = learn_habits(document.root, text, is_json);
  return document;
}

}  // namespace gsg::compiler::ide::edit
