#pragma once

// A file as a tree that can be changed. Each piece keeps the comments and spaces that were written
// with it, so the pieces that nobody touched are written back byte for byte, and one that moves
// takes its comments along. To change a file, call `splice`, in splice.hpp.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ide/edit/path.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::ide::edit {

inline constexpr std::size_t nowhere = std::string::npos;

/// The comments and blank lines around an item or entry, with their line endings.
struct Margins {
  /// The lines before it, up to the last blank one. They head a group, and stay when it goes.
  std::string apart;
  std::string above;
  /// The rest of its last line, or of its key's line if its value is on the lines below.
  std::string beside;
  /// Comments after it that are indented further than it is.
  std::string below;
  /// The column that it was in when these were written.
  std::size_t column = 0;
};

enum class Style : std::uint8_t {
  /// The writer chooses.
  New,
  /// Nothing follows the colon or dash.
  Empty,
  Scalar,
  /// After `|` or `>`.
  BlockText,
  Alias,
  Brackets,
  BlockList,
  BlockMapping,
};

/// What a piece is a member of.
enum class Seat : std::uint8_t { None, BlockItem, BlockEntry, BracketItem, BracketEntry };

/// How a piece leads up to its value. It stays when the value is replaced.
struct Lead {
  Seat seat = Seat::None;
  /// The key with its quotes. Empty if the writer should spell it.
  std::string key;
  /// From the key or dash to the value, for a value of the style `gap_style`.
  std::string gap;
  Style gap_style = Style::New;
  std::string anchor;
  /// Where the key or item was in the file.
  std::size_t offset = nowhere;
  /// The column of the nearest piece that starts a line: this one, or one around it.
  std::size_t column = 0;

  // The rest is for a member of brackets.
  std::size_t brackets_offset = nowhere;
  bool starts_line = false;
  std::string space_before;
  std::string space_before_comma;
};

struct Piece;

/// How a value was written.
struct Spelling {
  Style style = Style::New;
  /// All of it, unless it is a block list or mapping.
  std::string text;
  std::size_t offset = nowhere;
  /// `Lead::column` when it was read, and the column of its members.
  std::size_t column = 0;
  std::size_t inner_column = 0;
  bool was_in_brackets = false;
  /// The quote that the author likes for this scalar, or the `>` of folded text; zero for none.
  char quote = 0;
  /// What an alias stood for when it was read.
  std::shared_ptr<const Piece> aliased;

  // The rest is for brackets.
  std::string after_opening;
  std::string before_closing;
  bool closes_on_own_line = false;
  bool has_line_for_each = false;
  bool has_last_comma = false;
};

/// How a new list or mapping would like to be written.
enum class Wish : std::uint8_t {
  /// On one line if it fits, and the file has others like that.
  Any,
  /// On one line if it fits.
  OneLine,
  /// With a line for each member, unless it is inside brackets.
  Lines,
  /// Likewise, and the brackets around it give way.
  LinesAlways,
  /// In the brackets that it has, however long its line becomes.
  AsWritten,
};

/// An alias has a copy of what it stands for, and a mapping with `<<` has copies of the entries
/// that it merges. Changing those copies never changes the original.
struct Piece {
  Tree::Kind kind = Tree::Kind::Null;
  bool quoted = false;
  /// Change these through `assign` and `set_key`.
  std::string text;
  std::string key;
  std::vector<Piece> members;

  Wish wish = Wish::Any;
  /// It is not written here, but comes from the `<<` of its mapping.
  bool is_merged = false;
  /// Free for an edit to know the value by while it moves about. Zero is no tag.
  std::size_t tag = 0;
  Margins margins;
  Lead lead;
  Spelling spelling;

  bool is_null() const { return kind == Tree::Kind::Null; }
  bool is_scalar() const { return kind == Tree::Kind::Scalar; }
  bool is_list() const { return kind == Tree::Kind::List; }
  bool is_mapping() const { return kind == Tree::Kind::Mapping; }
  /// The entry `<<`.
  bool is_merge_key() const { return lead.key == "<<"; }

  /// `nowhere` or null if there is no such key, or this is no mapping.
  std::size_t index_of(std::string_view name) const;
  const Piece* find(std::string_view name) const;
  Piece* find(std::string_view name);
  /// The text under a key; empty if there is none.
  std::string_view text_of(std::string_view name) const;
};

/// None for null.
inline std::span<const Piece> members_in(const Piece* holder) {
  return holder != nullptr ? std::span(holder->members) : std::span<const Piece>();
}

/// A name, number, expression or line of text. It gets quotes only if the file's syntax needs them.
Piece plain(std::string_view text);
/// Text that stays text, even if it looks like a number or a name.
Piece in_quotes(std::string_view text);
Piece new_list(Wish wish = Wish::Any);
Piece new_mapping(Wish wish = Wish::Any);
/// The same key and value, as if nobody had written them yet.
Piece unwritten(const Piece& piece);

/// These keep only the value.
Piece piece_from(const Tree& tree);
Tree tree_from(const Piece& piece);

/// Whether both read as the same value, however they are written.
bool have_same_value(const Piece& one, const Piece& other);
/// Whether a scalar with this text is a number or a bool, unless it has quotes.
bool looks_typed(std::string_view text);
/// Whether there is a comment in the margins of this piece or of one inside it.
bool has_comments(const Piece& piece);

/// Gives a piece another value. Its key and comments stay, and so do the members that both have.
void assign(Piece& piece, Piece value);
/// Puts a value in a piece's place just as it is written, with the comments of both.
void replace(Piece& piece, Piece value);
void set_key(Piece& entry, std::string_view key);

/// Inserts a member before `index`, or at the end, spaced as its neighbours are. In a mapping it
/// must have a key. Like `take`, this invalidates references to the other members.
Piece& put(Piece& holder, Piece member, std::size_t index = nowhere);
/// Removes a member, with the comments above and beside it.
Piece take(Piece& holder, std::size_t index);
/// Assigns to a key of a mapping or an empty value. A new key goes before `index`, or at the end.
Piece& set_entry(Piece& mapping, std::string_view key, Piece value, std::size_t index = nowhere);
/// A key that is not there is no error.
void remove_entry(Piece& mapping, std::string_view key);
/// Leaves an empty value under the key, and gives the old one with the comments that are its own.
Piece take_value(Piece& piece);
/// Makes a list of a lone value or an empty one.
void make_list(Piece& piece, Wish wish = Wish::Any);

/// Null if there is nothing at that path.
Piece* find_piece(Piece& root, const Path& path);
/// The path of the innermost key or scalar that was read from that offset, counted after any byte
/// order mark. Empty if there is none.
Path path_at_offset(const Piece& root, std::size_t offset);

}  // namespace gsg::compiler::ide::edit
