#include "compiler/ide/edit/splice/habits.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace gsg::compiler::ide::edit {
namespace {

/// Of one kind of collection, those that hold only scalars.
struct SmallCollections {
  std::size_t on_one_line = 0;
  std::size_t spread = 0;
};

struct Evidence {
  std::optional<std::size_t> indent;
  std::optional<std::size_t> list_indent;
  std::optional<char> space;
  std::optional<std::string> colon;
  std::optional<std::string> after_comma;
  std::optional<std::string> inside_braces;
  SmallCollections mappings;
  SmallCollections lists;
};

template <typename T>
void note_first(std::optional<T>& habit, const T& seen) {
  habit = habit.value_or(seen);
}

void gather_from_brackets(const Piece& piece, Evidence& evidence) {
  const Lead& first = piece.members.front().lead;
  if (first.starts_line && first.column > piece.spelling.column) {
    note_first(evidence.indent, first.column - piece.spelling.column);
    note_first(evidence.space, first.space_before.front());
  }
  if (piece.is_mapping() && !first.starts_line) {
    note_first(evidence.inside_braces, piece.spelling.after_opening);
  }
  if (first.gap == ":" || first.gap == ": " || first.gap == " : ") {
    note_first(evidence.colon, first.gap);
  }
  if (piece.members.size() > 1 && !piece.members[1].lead.starts_line) {
    note_first(evidence.after_comma, piece.members[1].lead.space_before.substr(0, 1));
  }
}

void gather_evidence(const Piece& piece, std::size_t depth, Evidence& evidence) {
  const Spelling& spelling = piece.spelling;
  if (piece.members.empty() || spelling.style == Style::Alias || piece.is_merged ||
      piece.key == "editor") {
    return;
  }
  if (spelling.style == Style::Brackets) {
    gather_from_brackets(piece, evidence);
  } else if (piece.lead.seat == Seat::BlockEntry) {
    note_first(piece.is_list() ? evidence.list_indent : evidence.indent,
               spelling.inner_column - spelling.column);
  }
  const bool is_spread = spelling.style != Style::Brackets || spelling.has_line_for_each;
  const auto is_leaf = [](const Piece& member) { return member.members.empty(); };
  SmallCollections& small = piece.is_list() ? evidence.lists : evidence.mappings;
  small.on_one_line += is_spread ? 0 : 1;
  // Anyone gives a line to each variable, which is at a depth of two.
  small.spread += is_spread && depth > 1 && std::ranges::all_of(piece.members, is_leaf) ? 1 : 0;
  for (const Piece& member : piece.members) {
    gather_evidence(member, depth + 1, evidence);
  }
}

}  // namespace

Habits learn_habits(const Piece& root, std::string_view text, bool is_json) {
  Evidence seen;
  gather_evidence(root, 0, seen);
  Habits habits{.is_json = is_json};
  const std::size_t first_break = text.find('\n');
  if (first_break != std::string_view::npos && text.substr(0, first_break).ends_with('\r')) {
    habits.line_ending = "\r\n";
  }
  habits.space = is_json ? seen.space.value_or(' ') : ' ';
  habits.indent = std::max<std::size_t>(seen.indent.value_or(2), 1);
  habits.list_indent = seen.list_indent.value_or(habits.indent);
  // YAML needs the space after a key that has no quotes.
  habits.colon = is_json ? seen.colon.value_or(": ") : ": ";
  habits.after_comma = seen.after_comma.value_or(habits.colon == ":" ? "" : " ");
  habits.inside_braces = seen.inside_braces.value_or("");
  habits.spreads_mappings = seen.mappings.on_one_line == 0 && seen.mappings.spread > 1;
  habits.spreads_lists = habits.spreads_mappings && seen.lists.on_one_line == 0;
  return habits;
}

}  // namespace gsg::compiler::ide::edit
