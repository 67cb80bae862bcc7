#include "compiler/ide/edit/splice/piece.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "compiler/ide/edit/splice/margins.hpp"
#include "compiler/ide/edit/splice/scalars.hpp"
#include "compiler/syntax/quoting.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::ide::edit {
namespace {

std::vector<Piece>::iterator member_at(Piece& holder, std::size_t index) {
  return holder.members.begin() + static_cast<std::ptrdiff_t>(index);
}

/// Quotes that the old value needed say nothing about the author's taste, unless they are single.
char liked_quote(const Piece& old) {
  const Spelling& spelling = old.spelling;
  if (spelling.style != Style::Scalar && spelling.style != Style::BlockText) {
    return spelling.quote;
  }
  const bool needed_quotes =
      !read::can_be_plain(old.text) || looks_typed(old.text) ||
      (spelling.was_in_brackets && !read::can_be_plain_in_brackets(old.text));
  const char first = spelling.text.front();
  const bool is_liked = first == '>' || first == '\'' || (first == '"' && !needed_quotes);
  return is_liked ? first : '\0';
}

/// The comments that are within a value's own text would go with it.
void rescue_inner_comments(Piece& piece) {
  const Spelling& old = piece.spelling;
  if (old.style == Style::BlockText) {
    const std::string header = old.text.substr(0, old.text.find('\n'));
    const std::size_t after = read::skip_until(header, 0, " \t\r");
    const std::string rest = header.substr(after, read::skip_until(header, after, "\r") - after);
    add_margins(piece.margins, {.beside = rest + std::string(new_line)});
  }
  piece.margins.above +=
      comments_as_lines(old.after_opening + old.before_closing, piece.margins.column);
}

void move_value(Piece& to, Piece& from) {
  to.kind = from.kind;
  to.quoted = from.quoted;
  to.text = std::move(from.text);
  to.members = std::move(from.members);
  to.wish = from.wish;
  to.spelling = std::move(from.spelling);
}

void assign_items(Piece& list, Piece value) {
  // An item that stays keeps its comments, even if others before it come or go.
  std::size_t same_at_end = 0;
  while (same_at_end < std::min(list.members.size(), value.members.size()) &&
         have_same_value(*(list.members.rbegin() + static_cast<std::ptrdiff_t>(same_at_end)),
                         *(value.members.rbegin() + static_cast<std::ptrdiff_t>(same_at_end)))) {
    ++same_at_end;
  }
  const std::size_t wanted = value.members.size() - same_at_end;
  while (list.members.size() > value.members.size()) {
    take(list, wanted);
  }
  for (std::size_t index = 0; index < wanted; ++index) {
    if (index + same_at_end < list.members.size()) {
      assign(list.members[index], std::move(value.members[index]));
    } else {
      put(list, std::move(value.members[index]), index);
    }
  }
}

void assign_entries(Piece& mapping, Piece value) {
  for (std::size_t index = mapping.members.size(); index-- > 0;) {
    const Piece& entry = mapping.members[index];
    if (!entry.is_merge_key() && value.find(entry.key) == nullptr) {
      take(mapping, index);
    }
  }
  for (Piece& entry : value.members) {
    const std::string key = entry.key;
    set_entry(mapping, key, std::move(entry));
  }
}

/// Whether most members have a blank line before them. The `editor:` block always has.
bool is_spaced_out(const Piece& holder) {
  std::size_t gaps = 0;
  std::size_t spaced = 0;
  for (const Piece& member : holder.members | std::views::drop(1)) {
    gaps += member.key != "editor" ? 1 : 0;
    spaced += member.key != "editor" && !member.margins.apart.empty() ? 1 : 0;
  }
  return 3 * spaced > 2 * gaps;
}

std::string_view from_first_comment(std::string_view lines) {
  return has_comment(lines) ? lines.substr(lines.rfind('\n', lines.find('#')) + 1) : "";
}

bool find_offset(const Piece& holder, std::size_t offset, Path& path) {
  for (std::size_t index = 0; index < holder.members.size(); ++index) {
    const Piece& member = holder.members[index];
    path.push_back(holder.is_list() ? PathStep(index) : PathStep(member.key));
    const auto covers = [&](std::size_t start, const std::string& text) {
      return start != nowhere && offset >= start && offset < start + text.size();
    };
    if (covers(member.lead.offset, member.lead.key) || find_offset(member, offset, path) ||
        covers(member.spelling.offset, member.spelling.text)) {
      return true;
    }
    path.pop_back();
  }
  return false;
}

}  // namespace

std::size_t Piece::index_of(std::string_view name) const {
  for (std::size_t index = 0; is_mapping() && index < members.size(); ++index) {
    if (members[index].key == name) {
      return index;
    }
  }
  return nowhere;
}

const Piece* Piece::find(std::string_view name) const {
  const std::size_t index = index_of(name);
  return index == nowhere ? nullptr : &members[index];
}

Piece* Piece::find(std::string_view name) {
  const std::size_t index = index_of(name);
  return index == nowhere ? nullptr : &members[index];
}

std::string_view Piece::text_of(std::string_view name) const {
  const Piece* value = find(name);
  return value != nullptr && value->is_scalar() ? std::string_view(value->text) : "";
}

Piece plain(std::string_view text) {
  return {.kind = Tree::Kind::Scalar, .text = std::string(text)};
}

Piece in_quotes(std::string_view text) {
  return {.kind = Tree::Kind::Scalar, .quoted = true, .text = std::string(text)};
}

Piece new_list(Wish wish) {
  return {.kind = Tree::Kind::List, .wish = wish};
}

Piece new_mapping(Wish wish) {
  return {.kind = Tree::Kind::Mapping, .wish = wish};
}

Piece unwritten(const Piece& piece) {
  Piece copy{.kind = piece.kind, .quoted = piece.quoted, .text = piece.text, .key = piece.key};
  for (const Piece& member : piece.members) {
    if (!member.is_merge_key()) {
      copy.members.push_back(unwritten(member));
    }
  }
  return copy;
}

Piece piece_from(const Tree& tree) {
  Piece piece{.kind = tree.kind, .quoted = tree.quoted, .text = tree.text};
  std::ranges::transform(tree.items, std::back_inserter(piece.members), piece_from);
  for (const Entry& entry : tree.entries) {
    piece.members.emplace_back(piece_from(entry.value)).key = entry.key;
  }
  return piece;
}

Tree tree_from(const Piece& piece) {
  Tree tree{.kind = piece.kind, .quoted = piece.quoted, .text = piece.text};
  for (const Piece& member : piece.members) {
    if (piece.is_list()) {
      tree.items.push_back(tree_from(member));
    } else if (!member.is_merge_key()) {
      tree.entries.push_back({.key = member.key, .value = tree_from(member)});
    }
  }
  return tree;
}

bool have_same_value(const Piece& one, const Piece& other) {
  if (one.kind != other.kind || one.is_null()) {
    return one.kind == other.kind;
  }
  if (one.is_scalar()) {
    return one.text == other.text && (one.quoted == other.quoted || !looks_typed(one.text));
  }
  auto left = one.members.begin();
  auto right = other.members.begin();
  for (;; ++left, ++right) {
    left += left != one.members.end() && left->is_merge_key() ? 1 : 0;
    right += right != other.members.end() && right->is_merge_key() ? 1 : 0;
    if (left == one.members.end() || right == other.members.end()) {
      return left == one.members.end() && right == other.members.end();
    }
    if ((one.is_mapping() && left->key != right->key) || !have_same_value(*left, *right)) {
      return false;
    }
  }
}

bool looks_typed(std::string_view text) {
  const Tree scalar{.kind = Tree::Kind::Scalar, .text = std::string(text)};
  return to_number(scalar) || to_integer(scalar) || to_bool(scalar);
}

bool has_comments(const Piece& piece) {
  const Margins& margins = piece.margins;
  return has_comment(margins.apart) || has_comment(margins.above) || has_comment(margins.beside) ||
         has_comment(margins.below) || std::ranges::any_of(piece.members, has_comments);
}

void assign(Piece& piece, Piece value) {
  if (have_same_value(piece, value) && (piece.quoted || !value.quoted)) {
    return;
  }
  if (piece.is_list() && value.is_list()) {
    assign_items(piece, std::move(value));
  } else if (piece.is_mapping() && value.is_mapping()) {
    assign_entries(piece, std::move(value));
  } else {
    if (value.is_scalar() && value.spelling.style == Style::New) {
      value.spelling.quote = liked_quote(piece);
    }
    if (piece.spelling.style == Style::Empty && !has_comment(piece.lead.space_before_comma)) {
      piece.lead.space_before_comma.clear();
    }
    rescue_inner_comments(piece);
    move_value(piece, value);
  }
}

void replace(Piece& piece, Piece value) {
  rescue_inner_comments(piece);
  add_margins(piece.margins, value.margins);
  if (!value.lead.anchor.empty()) {
    piece.lead.anchor = value.lead.anchor;
    piece.lead.offset = value.lead.offset;
    piece.lead.gap_style = Style::New;
  }
  move_value(piece, value);
  piece.tag = value.tag;
}

void set_key(Piece& entry, std::string_view key) {
  if (entry.key == key) {
    return;
  }
  entry.key = key;
  entry.is_merged = false;
  // An explicit key, after `?`, has its colon on the next line.
  entry.lead.gap_style = entry.lead.key.starts_with('?') ? Style::New : entry.lead.gap_style;
  const char quote = entry.lead.key.empty() ? '\0' : entry.lead.key.front();
  Piece spelt = in_quotes(key);
  spelt.spelling.quote = quote;
  entry.lead.key = read::is_one_of(quote, "\"'") ? spell_on_one_line(spelt, true) : "";
}

Piece& put(Piece& holder, Piece member, std::size_t index) {
  index = std::min(index, holder.members.size());
  const std::string spacing(is_spaced_out(holder) ? new_line : "");
  member.margins.apart = spacing;
  if (index == 0 && !holder.members.empty()) {
    Margins& first = holder.members.front().margins;
    member.margins.apart =
        shifted(std::exchange(first.apart, spacing), first.column, member.margins.column);
  }
  return *holder.members.insert(member_at(holder, index), std::move(member));
}

Piece take(Piece& holder, std::size_t index) {
  Piece member = std::move(holder.members[index]);
  holder.members.erase(member_at(holder, index));
  member.is_merged = false;
  const std::string apart = std::exchange(member.margins.apart, "");
  if (index < holder.members.size()) {
    Margins& next = holder.members[index].margins;
    if (index == 0 || has_comment(apart) || next.apart.empty()) {
      next.apart = shifted(apart, member.margins.column, next.column) +
                   std::string(from_first_comment(next.apart));
    }
  } else if (has_comment(apart)) {
    const std::size_t end = read::skip_until(apart, apart.rfind('#'), "\n\v") + 1;
    holder.margins.below.insert(0, apart.substr(0, end));
  }
  return member;
}

Piece& set_entry(Piece& mapping, std::string_view key, Piece value, std::size_t index) {
  if (mapping.is_null()) {
    assign(mapping, new_mapping());
  }
  if (Piece* entry = mapping.find(key)) {
    assign(*entry, std::move(value));
    return *entry;
  }
  set_key(value, key);
  return put(mapping, std::move(value), index);
}

void remove_entry(Piece& mapping, std::string_view key) {
  if (const std::size_t index = mapping.index_of(key); index != nowhere) {
    take(mapping, index);
  }
}

Piece take_value(Piece& piece) {
  Piece value;
  move_value(value, piece);
  value.tag = std::exchange(piece.tag, 0);
  piece.kind = Tree::Kind::Null;
  piece.quoted = false;
  piece.text.clear();
  piece.members.clear();
  piece.spelling = {};
  const Style style = value.spelling.style;
  if (style != Style::BlockList && style != Style::BlockMapping) {
    value.margins.beside = std::exchange(piece.margins.beside, "");
  }
  // Aliases go on meaning the same value.
  if (!piece.lead.anchor.empty()) {
    value.lead.anchor = std::exchange(piece.lead.anchor, "");
    value.lead.offset = piece.lead.offset;
    piece.lead.gap_style = Style::New;
  }
  return value;
}

void make_list(Piece& piece, Wish wish) {
  if (piece.is_list()) {
    return;
  }
  Piece list = new_list(wish);
  if (!piece.is_null()) {
    put(list, take_value(piece));
  }
  assign(piece, std::move(list));
}

Piece* find_piece(Piece& root, const Path& path) {
  Piece* piece = &root;
  for (std::size_t at = 0; at < path.size() && piece != nullptr; ++at) {
    if (const auto* index = std::get_if<std::size_t>(&path[at])) {
      piece =
          piece->is_list() && *index < piece->members.size() ? &piece->members[*index] : nullptr;
    } else {
      piece = piece->find(key_at(path, at));
    }
  }
  return piece;
}

Path path_at_offset(const Piece& root, std::size_t offset) {
  Path path;
  find_offset(root, offset, path);
  return path;
}

}  // namespace gsg::compiler::ide::edit
