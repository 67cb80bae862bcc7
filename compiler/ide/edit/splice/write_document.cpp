// Writes pieces as they were read, but for their indentation. What is new follows the file's
// habits, and brackets that an edit has overfilled are opened out into lines.

#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/ide/edit/splice/document.hpp"
#include "compiler/ide/edit/splice/margins.hpp"
#include "compiler/ide/edit/splice/scalars.hpp"
#include "compiler/syntax/quoting.hpp"

namespace gsg::compiler::ide::edit {
namespace {

constexpr std::size_t page_width = 100;
/// Brackets that are nested deeper than this are hard to read, however short they are.
constexpr std::size_t most_new_brackets = 3;

bool is_block(Style style) {
  return style == Style::BlockList || style == Style::BlockMapping;
}

bool is_written_collection(const Piece& piece) {
  return !piece.members.empty() && piece.spelling.style != Style::Alias;
}

/// Brackets that were empty say nothing about how to write their first members.
bool has_own_brackets(const Piece& piece) {
  const Spelling& spelling = piece.spelling;
  return spelling.style == Style::Brackets &&
         (piece.members.empty() || has_comment(spelling.text) ||
          spelling.text.find_first_not_of("[]{} \t\r\n") != std::string::npos);
}

bool has_line_break(std::string_view text) {
  return text.find_first_of("\n\v") != std::string_view::npos;
}

std::size_t count_columns(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

/// How deep the brackets go, down to the deepest collection that is new.
std::size_t depth_of_new_brackets(const Piece& piece) {
  std::size_t deepest = 0;
  for (const Piece& member : piece.members) {
    deepest = std::max(deepest, member.is_merged ? 0 : depth_of_new_brackets(member));
  }
  const bool counts = is_written_collection(piece) && (deepest > 0 || !has_own_brackets(piece));
  return counts ? deepest + 1 : 0;
}

bool insists_on_lines(const Piece& piece) {
  return is_written_collection(piece) &&
         (is_block(piece.spelling.style) || piece.wish == Wish::LinesAlways ||
          std::ranges::any_of(piece.members, insists_on_lines));
}

bool is_row_of_numbers(const Piece& piece) {
  return piece.is_list() && std::ranges::all_of(piece.members, [](const Piece& item) {
           return item.is_scalar() && looks_typed(item.text);
         });
}

std::vector<const Piece*> written_members(const Piece& holder) {
  std::vector<const Piece*> members;
  for (const Piece& member : holder.members) {
    if (!member.is_merged) {
      members.push_back(&member);
    }
  }
  return members;
}

/// A `column` here is that of the nearest piece that starts a line.
class Writer {
 public:
  Writer(const Habits& habits, bool quotes_long_text)
      : habits_(&habits), quotes_long_text_(quotes_long_text) {}

  std::string write_root(const Piece& root) {
    const Style style = root.spelling.style;
    if (!habits_->is_json && is_written_collection(root) &&
        (!has_own_brackets(root) || wants_lines(root, 0, 0))) {
      write_block(root, is_block(style) ? root.spelling.inner_column : 0);
      // The tail has the line ending of a root that was not a block.
      if (!is_block(style) && style != Style::New) {
        out_.erase(out_.find_last_not_of("\r\n\v") + 1);
      }
    } else if (!root.is_null() || style != Style::New) {
      // JSON that is all on one line stays so.
      write_inline(root, 0, {.may_spread = !has_own_brackets(root)});
      out_ += is_block(style) || style == Style::New ? new_line : "";
    }
    return std::move(out_) + root.margins.below;
  }

 private:
  struct Room {
    bool in_brackets = false;
    /// The value may have a line for each member.
    bool may_spread = false;
  };

  bool at_line_start() const { return out_.empty() || out_.back() == '\n' || out_.back() == '\v'; }
  std::size_t start_of_line() const { return out_.find_last_of("\n\v") + 1; }
  std::size_t columns_used() const {
    return count_columns(std::string_view(out_).substr(start_of_line()));
  }
  void end_line(const std::string& beside) { out_ += beside.empty() ? new_line : beside; }

  std::string moved(std::string_view text, std::size_t from, std::size_t to,
                    bool skips_first = false) const {
    return shifted(text, from, to, skips_first, habits_->space);
  }

  /// Whether a collection, which would begin after `used` columns, is better with a line for each
  /// member.
  bool wants_lines(const Piece& piece, std::size_t column, std::size_t used) const {
    if (!is_written_collection(piece) || is_block(piece.spelling.style)) {
      return is_written_collection(piece);
    }
    const bool is_new = !has_own_brackets(piece);
    const std::string& before = piece.spelling.text;
    if (!is_new && (has_line_break(before) || piece.wish == Wish::AsWritten)) {
      return false;
    }
    Writer trial(*habits_, quotes_long_text_);
    trial.write_brackets(piece, column, false);
    if (!is_new && trial.out_ == before) {
      return false;
    }
    const bool is_habit = piece.is_list() ? habits_->spreads_lists : habits_->spreads_mappings;
    if (insists_on_lines(piece) || has_line_break(trial.out_) ||
        (is_new && (piece.wish == Wish::Any ? is_habit : piece.wish != Wish::OneLine))) {
      return true;
    }
    const bool was_too_long = !is_new && used + count_columns(before) > page_width;
    const bool is_too_long = used + count_columns(trial.out_) > page_width;
    return (is_too_long && !was_too_long && !is_row_of_numbers(piece)) ||
           depth_of_new_brackets(piece) > most_new_brackets;
  }

  std::string key_text(const Piece& entry, bool in_brackets) const {
    const std::string& written = entry.lead.key;
    const bool changes_seat = in_brackets && entry.lead.seat == Seat::BlockEntry;
    if (!written.empty() && (!changes_seat || entry.is_merge_key())) {
      return written;
    }
    return habits_->is_json ? read::in_double_quotes(entry.key)
                            : spell_on_one_line(plain(entry.key), in_brackets);
  }

  /// Whether the value can be written just as it was read.
  bool keeps_text(const Piece& piece, bool in_brackets) const {
    const Spelling& spelling = piece.spelling;
    if (spelling.style == Style::BlockText) {
      return !in_brackets && !quotes_long_text_;
    }
    if (spelling.style != Style::Scalar || spelling.was_in_brackets == in_brackets) {
      return spelling.style == Style::Scalar || spelling.style == Style::Alias;
    }
    return !has_line_break(spelling.text) &&
           (piece.quoted || !in_brackets || read::can_be_plain_in_brackets(piece.text));
  }

  /// Whether what was between the key and the old value suits one that is written in this style.
  static bool keeps_gap(const Piece& member, Seat seat, Style style) {
    const auto shape = [](Style of) {
      return of == Style::Empty || of == Style::New || is_block(of) ? of : Style::Scalar;
    };
    const bool has_needless_break =
        has_line_break(member.lead.gap) && member.spelling.style == Style::New;
    return member.lead.seat == seat && shape(member.lead.gap_style) == shape(style) &&
           !has_needless_break;
  }

  static std::string anchor_text(const Piece& member) {
    return member.lead.anchor.empty() ? "" : " &" + member.lead.anchor;
  }

  /// Lines for a member that begins after a dash go above that dash.
  void write_lines_before(const std::string& lines, std::size_t from, std::size_t column) {
    if (at_line_start()) {
      out_ += moved(lines, from, column);
    } else if (has_comment(lines)) {
      const std::size_t start = start_of_line();
      out_.insert(start, moved(lines, from, out_.find_first_not_of(' ', start) - start));
    }
  }

  void write_block(const Piece& holder, std::size_t column) {
    for (const Piece* member : written_members(holder)) {
      const Margins& margins = member->margins;
      write_lines_before(margins.apart + margins.above, margins.column, column);
      out_.append(at_line_start() ? column : 0, ' ');
      out_ += holder.is_list() ? "-" : key_text(*member, false);
      const Seat seat = holder.is_list() ? Seat::BlockItem : Seat::BlockEntry;
      if (wants_lines(*member, column, columns_used() + (holder.is_list() ? 1 : 2))) {
        write_block_value(*member, seat, column);
      } else {
        write_line_value(*member, seat, column);
      }
      out_ += moved(margins.below, margins.column, column);
    }
  }

  /// False if the gap was made anew, and then its comments are above the member.
  bool write_gap(const Piece& member, Seat seat, Style style, std::size_t column) {
    if (keeps_gap(member, seat, style)) {
      out_ += moved(member.lead.gap, member.lead.column, column, true);
      return true;
    }
    write_lines_before(comments_as_lines(member.lead.gap, column), column, column);
    out_ += seat == Seat::BlockEntry ? ":" : "";
    out_ += anchor_text(member);
    return false;
  }

  void write_block_value(const Piece& member, Seat seat, std::size_t column) {
    const Spelling& spelling = member.spelling;
    const Style style = member.is_list() ? Style::BlockList : Style::BlockMapping;
    const bool has_old_gap = write_gap(member, seat, style, column);
    const bool follows_dash =
        has_old_gap ? out_.back() == ' ' : seat == Seat::BlockItem && member.lead.anchor.empty();
    if (follows_dash) {
      write_lines_before(comments_as_lines(member.margins.beside, column), column, column);
      out_ += has_old_gap ? "" : " ";
      write_block(member, columns_used());
      return;
    }
    end_line(member.margins.beside);
    std::size_t indent =
        member.is_list() && seat == Seat::BlockEntry ? habits_->list_indent : habits_->indent;
    if (has_old_gap && spelling.style == style && spelling.column == member.lead.column) {
      indent = spelling.inner_column - spelling.column;
    }
    write_block(member, column + indent);
  }

  void write_line_value(const Piece& member, Seat seat, std::size_t column) {
    const bool is_empty = member.spelling.style == Style::Empty;
    if (!write_gap(member, seat, is_empty ? Style::Empty : Style::Scalar, column) && !is_empty) {
      out_ += ' ';
    }
    const std::string& beside = member.margins.beside;
    const bool keeps = keeps_text(member, false);
    const auto block =
        keeps || quotes_long_text_
            ? std::nullopt
            : spell_as_block(member, column + std::max<std::size_t>(habits_->indent, 2));
    if (block) {
      out_ += block->header + beside.substr(0, beside.find_first_of("\r\n\v")) + block->lines;
      out_ += new_line;
    } else if (keeps && member.spelling.style == Style::BlockText && has_comment(beside)) {
      write_lines_before(comments_as_lines(beside, column), column, column);
      write_inline(member, column, {});
      out_ += new_line;
    } else {
      if (!is_empty) {
        write_inline(member, column, {});
      }
      end_line(beside);
    }
  }

  void write_inline(const Piece& piece, std::size_t column, Room room) {
    if (keeps_text(piece, room.in_brackets)) {
      out_ += moved(piece.spelling.text, piece.spelling.column, column, true);
    } else if (piece.is_list() || piece.is_mapping()) {
      // One column is left for a comma.
      write_brackets(piece, column,
                     room.may_spread && wants_lines(piece, column, columns_used() + 1));
    } else {
      out_ += spell_on_one_line(piece, room.in_brackets);
    }
  }

  /// The spelling of the brackets themselves, which is made up unless the old one still suits.
  Spelling brackets_for(const Piece& piece, std::size_t column, bool spreads) const {
    const Spelling& old = piece.spelling;
    const bool was_empty = old.text.find_first_not_of("[]{} \t\r\n") == std::string::npos;
    const bool was_emptied =
        piece.members.empty() && !was_empty && !has_comment(old.after_opening + old.before_closing);
    const bool lacks_braces = !old.text.starts_with(piece.is_list() ? '[' : '{');
    if (has_own_brackets(piece) && !spreads && !was_emptied && !lacks_braces) {
      return old;
    }
    const std::string padding =
        piece.is_mapping() && !piece.members.empty() ? habits_->inside_braces : "";
    return {.column = column,
            .inner_column = nowhere,
            .after_opening = spreads ? std::string(new_line) : padding,
            .before_closing = spreads ? std::string(column, habits_->space) : padding,
            .closes_on_own_line = spreads,
            .has_line_for_each = spreads};
  }

  void write_brackets(const Piece& piece, std::size_t column, bool spreads) {
    const Spelling brackets = brackets_for(piece, column, spreads);
    const std::vector<const Piece*> members = written_members(piece);
    // The `a: 1` of `[a: 1]` needs no braces until it has another entry.
    const bool is_bare = piece.is_mapping() && members.size() == 1 && has_own_brackets(piece) &&
                         !piece.spelling.text.starts_with('{') &&
                         members[0]->lead.offset != nowhere &&
                         piece.lead.seat == Seat::BracketItem && piece.key.empty();
    if (is_bare) {
      write_bracket_member(piece, *members[0], column, false);
      return;
    }
    out_ += piece.is_list() ? '[' : '{';
    out_ += brackets.after_opening;
    const Piece* previous = nullptr;
    for (const Piece* member : members) {
      const std::optional<std::size_t> own_column = lead_up_to(*member, previous, brackets, column);
      write_bracket_member(piece, *member, own_column.value_or(column), own_column.has_value());
      const Lead& lead = member->lead;
      if (member != members.back() || brackets.has_last_comma) {
        out_ +=
            moved(lead.space_before_comma, lead.column, own_column.value_or(column), true) + ',';
      } else if (has_comment(lead.space_before_comma)) {
        out_ += lead.space_before_comma;
      }
      previous = member;
    }
    if (previous != nullptr && (brackets.closes_on_own_line || has_comments_after(*previous))) {
      end_member_line(*previous, column + habits_->indent);
    }
    if (brackets.closes_on_own_line) {
      // A closing bracket in the first column has no indentation to be moved.
      out_ +=
          moved(brackets.before_closing + (piece.is_list() ? ']' : '}'), brackets.column, column);
    } else {
      out_.append(at_line_start() ? column + habits_->indent : 0, habits_->space);
      out_ += brackets.before_closing + (piece.is_list() ? ']' : '}');
    }
  }

  static bool has_comments_after(const Piece& member) {
    return has_comment(member.margins.beside) || has_comment(member.margins.below);
  }

  void end_member_line(const Piece& member, std::size_t column) {
    end_line(member.margins.beside);
    out_ += moved(member.margins.below, member.margins.column, column);
  }

  /// Writes the space before a member of brackets. Gives its column if it starts a line.
  std::optional<std::size_t> lead_up_to(const Piece& member, const Piece* previous,
                                        const Spelling& brackets, std::size_t column) {
    const Lead& lead = member.lead;
    const bool is_own = brackets.offset != nowhere && lead.brackets_offset == brackets.offset;
    const bool started_line = is_own && lead.starts_line;
    const std::string gap_comments =
        keeps_gap(member, lead.seat, lead.gap_style) && lead.seat >= Seat::BracketItem
            ? ""
            : comments_as_lines(lead.gap, member.margins.column);
    const std::string lines = member.margins.apart + member.margins.above + gap_comments;
    const bool breaks = previous == nullptr ? at_line_start()
                                            : started_line || brackets.has_line_for_each ||
                                                  has_comments_after(*previous);
    if (!breaks && !has_comment(lines)) {
      if (previous != nullptr) {
        out_ += is_own ? lead.space_before : habits_->after_comma;
      }
      return std::nullopt;
    }
    const std::size_t usual = brackets.inner_column != nowhere ? brackets.inner_column
                                                               : brackets.column + habits_->indent;
    const std::size_t was = started_line ? lead.column : usual;
    const std::size_t now = was + column - std::min(brackets.column, was + column);
    if (previous != nullptr) {
      end_member_line(*previous, now);
    } else if (!at_line_start()) {
      out_ += new_line;
    }
    out_ += moved(lines, member.margins.column, now);
    out_ += started_line && now == was ? lead.space_before : std::string(now, habits_->space);
    return now;
  }

  void write_bracket_member(const Piece& holder, const Piece& member, std::size_t column,
                            bool starts_line) {
    const Seat seat = holder.is_list() ? Seat::BracketItem : Seat::BracketEntry;
    const bool stays_empty =
        member.spelling.style == Style::Empty && keeps_gap(member, seat, Style::Empty);
    const bool has_key = holder.is_mapping();
    const std::string key = has_key ? key_text(member, true) : "";
    // Only a key in quotes may have its value straight after the colon.
    const bool lacks_space = has_key && !key.ends_with('"') && member.lead.gap == ":";
    out_ += key;
    if (stays_empty || (keeps_gap(member, seat, Style::Scalar) && !lacks_space) ||
        (keeps_gap(member, seat, Style::BlockMapping) && !has_key)) {
      out_ += moved(member.lead.gap, member.lead.column, column, true);
    } else {
      out_ += has_key ? habits_->colon : "";
      out_ += member.lead.anchor.empty() ? "" : "&" + member.lead.anchor + " ";
    }
    if (!stays_empty) {
      write_inline(member, column, {.in_brackets = true, .may_spread = starts_line});
    }
  }

  const Habits* habits_;
  bool quotes_long_text_;
  std::string out_;
};

}  // namespace

std::string write_document(const Document& document, bool quotes_long_text) {
  const std::string root = Writer(document.habits, quotes_long_text).write_root(document.root);
  std::string text = document.head;
  for (const char c : root) {
    text += c == new_line.front() ? std::string_view(document.habits.line_ending)
                                  : std::string_view(&c, 1);
  }
  text += document.tail;
  if (document.lacks_last_line_ending && text.ends_with('\n')) {
    text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
  }
  return text;
}

}  // namespace gsg::compiler::ide::edit
