// Makes random changes to the tree of every graph in the repository, and compares the splicer with
// a model that changes a plain Tree. GSG_TRIALS is the number of edits for each file, and GSG_SEED
// picks others.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <ranges>
#include <set>

#include "compiler/ide/edit/splice/splice.hpp"
#include "tests/edit/graph_texts.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using compiler::Tree;
using compiler::ide::Path;
using compiler::ide::operator/;
namespace edit = compiler::ide::edit;

std::size_t count_members(const Tree& holder) {
  return holder.items.size() + holder.entries.size();
}

Tree& member_of(Tree& holder, std::size_t index) {
  return holder.is_list() ? holder.items[index] : holder.entries[index].value;
}

Tree& tree_at(Tree& root, const Path& path) {
  Tree* tree = &root;
  for (const auto& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    tree = key == nullptr ? &tree->items[std::get<std::size_t>(step)]
                          : &std::ranges::find(tree->entries, *key, &compiler::Entry::key)->value;
  }
  return *tree;
}

/// A member of a list or mapping, or the gap before it.
struct Position {
  Path holder;
  std::size_t index = 0;
};

struct TreeEdit {
  enum class Kind : std::uint8_t { Set, Insert, Remove, Rename, Move };

  Kind kind = Kind::Set;
  Position at;
  /// Where a member is moved to, counted once it has been taken out.
  Position to;
  std::string key;
  Tree value;
};

compiler::Entry take_from(Tree& holder, std::size_t index) {
  const auto offset = static_cast<std::ptrdiff_t>(index);
  compiler::Entry taken =
      holder.is_list() ? compiler::Entry{.value = holder.items[index]} : holder.entries[index];
  holder.is_list() ? void(holder.items.erase(holder.items.begin() + offset))
                   : void(holder.entries.erase(holder.entries.begin() + offset));
  return taken;
}

void put_into(Tree& holder, std::size_t index, compiler::Entry member) {
  const auto offset = static_cast<std::ptrdiff_t>(index);
  if (holder.is_list()) {
    holder.items.insert(holder.items.begin() + offset, std::move(member.value));
  } else {
    holder.entries.insert(holder.entries.begin() + offset, std::move(member));
  }
}

Tree changed_by_model(Tree root, const TreeEdit& change) {
  Tree& holder = tree_at(root, change.at.holder);
  switch (change.kind) {
    case TreeEdit::Kind::Set:
      member_of(holder, change.at.index) = change.value;
      break;
    case TreeEdit::Kind::Insert:
      put_into(holder, change.at.index, {.key = change.key, .value = change.value});
      break;
    case TreeEdit::Kind::Remove:
      take_from(holder, change.at.index);
      break;
    case TreeEdit::Kind::Rename:
      holder.entries[change.at.index].key = change.key;
      break;
    case TreeEdit::Kind::Move:
      const compiler::Entry member = take_from(holder, change.at.index);
      put_into(tree_at(root, change.to.holder), change.to.index, member);
      break;
  }
  return root;
}

edit::Piece piece_of(const Tree& tree, const std::string& key) {
  edit::Piece piece = edit::piece_from(tree);
  piece.key = key;
  return piece;
}

/// The model doesn't count the entry `<<`.
std::size_t index_among_pieces(const edit::Piece& holder, std::size_t index) {
  const auto merge = std::ranges::find_if(holder.members, &edit::Piece::is_merge_key);
  return index + (merge != holder.members.end() &&
                          merge - holder.members.begin() <= static_cast<std::ptrdiff_t>(index)
                      ? 1
                      : 0);
}

void change_pieces(edit::Piece& root, const TreeEdit& change) {
  edit::Piece& holder = *find_piece(root, change.at.holder);
  const std::size_t index = index_among_pieces(holder, change.at.index);
  if (change.kind == TreeEdit::Kind::Set) {
    replace(holder.members[index], piece_of(change.value, ""));
  } else if (change.kind == TreeEdit::Kind::Insert) {
    put(holder, piece_of(change.value, change.key), index);
  } else if (change.kind == TreeEdit::Kind::Rename) {
    set_key(holder.members[index], change.key);
  } else if (edit::Piece member = take(holder, index); change.kind == TreeEdit::Kind::Move) {
    edit::Piece& destination = *find_piece(root, change.to.holder);
    put(destination, std::move(member), index_among_pieces(destination, change.to.index));
  }
}

class EditPicker {
 public:
  explicit EditPicker(std::uint32_t seed) : random_(seed) {}

  TreeEdit pick(const Tree& root) {
    Tree tree = root;
    const Path holder = one_of(holders_in(tree));
    const std::size_t count = count_members(tree_at(tree, holder));
    TreeEdit change{
        .kind = count == 0 ? TreeEdit::Kind::Insert : static_cast<TreeEdit::Kind>(below(5)),
        .key = "key " + std::to_string(++keys_),
        .value = some_value(2)};
    if (change.kind == TreeEdit::Kind::Rename && tree_at(tree, holder).is_list()) {
      change.kind = TreeEdit::Kind::Move;
    }
    change.at = {holder, below(change.kind == TreeEdit::Kind::Insert ? count + 1 : count)};
    if (change.kind == TreeEdit::Kind::Move) {
      const bool is_list = tree_at(tree, holder).is_list();
      const std::string key = take_from(tree_at(tree, holder), change.at.index).key;
      std::vector<Path> places = holders_in(tree);
      std::erase_if(places, [&](const Path& place) {
        return tree_at(tree, place).is_list() != is_list ||
               tree_at(tree, place).find(key) != nullptr;
      });
      change.to.holder = places.empty() || below(2) == 0 ? holder : one_of(places);
      change.to.index = below(count_members(tree_at(tree, change.to.holder)) + 1);
    }
    return change;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  Path one_of(const std::vector<Path>& paths) { return paths[below(paths.size())]; }

  static std::vector<Path> holders_in(const Tree& root) {
    std::vector<Path> paths;
    add_holders(root, {}, paths);
    return paths;
  }

  static void add_holders(const Tree& tree, const Path& path, std::vector<Path>& paths) {
    if (tree.is_list() || tree.is_mapping()) {
      paths.push_back(path);
    }
    for (std::size_t index = 0; index < tree.items.size(); ++index) {
      add_holders(tree.items[index], path / index, paths);
    }
    for (const compiler::Entry& entry : tree.entries) {
      add_holders(entry.value, path / entry.key, paths);
    }
  }

  Tree some_value(int depth) {
    constexpr auto texts =
        std::to_array<const char*>({"7",
                                    "2.0",
                                    "true",
                                    "hp",
                                    "max(a, b) > 1",
                                    "route[i]",
                                    "Bob: hi",
                                    "We are #1",
                                    "*sighs*",
                                    "",
                                    "{name} waves",
                                    "it's \"so\"",
                                    "null",
                                    "- 1",
                                    "Two\nlines\n",
                                    "Tab\there",
                                    " padded ",
                                    "é界😀",
                                    "a\\b",
                                    "A line that is long enough to overfill the brackets of nearly "
                                    "any node that it is put in."});
    const std::size_t shape = depth == 0 ? 0 : below(6);
    if (shape < 4) {
      return {
          .kind = Tree::Kind::Scalar, .quoted = below(8) == 0, .text = texts[below(texts.size())]};
    }
    Tree tree{.kind = shape == 4 ? Tree::Kind::List : Tree::Kind::Mapping};
    for (std::size_t count = below(4); count > 0; --count) {
      put_into(tree, 0, {.key = texts[count + 3], .value = some_value(depth - 1)});
    }
    return tree;
  }

  std::mt19937 random_;
  std::uint32_t keys_ = 0;
};

/// The lines of a text that an edit has a reason to change.
class OwnLines {
 public:
  OwnLines(const GraphText& graph, Tree root, const TreeEdit& change)
      : text_(graph.text), lines_(lines_of(graph.text)) {
    Tree& holder = tree_at(root, change.at.holder);
    if (change.kind != TreeEdit::Kind::Insert) {
      add_member(holder, change.at.index, change.kind);
    }
    if (change.kind != TreeEdit::Kind::Set && change.kind != TreeEdit::Kind::Rename) {
      add_neighbours(root, change.at);
    }
    if (change.kind == TreeEdit::Kind::Move) {
      take_from(holder, change.at.index);
      add_neighbours(root, change.to);
    }
  }

  /// Whether all the other lines are in the new text too, in their order.
  bool others_are_in(const std::string& new_text) const {
    const std::vector<std::string> new_lines = lines_of(new_text);
    auto next = new_lines.begin();
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      if (!own_.contains(line) && !of_member_.contains(line)) {
        next = std::find(next, new_lines.end(), lines_[line]);
        if (next++ == new_lines.end()) {
          return false;
        }
      }
    }
    return true;
  }

  /// The lines of the member itself, with the comments above and below it.
  bool is_of_member(std::size_t line) const { return of_member_.contains(line); }

 private:
  std::size_t line_at(std::size_t offset) const {
    return std::ranges::count(std::string_view(text_).substr(0, offset), '\n');
  }
  std::size_t first_line(const Tree& holder, std::size_t index) const {
    std::size_t start =
        holder.is_list() ? holder.items[index].span.offset : holder.entries[index].key_span.offset;
    // A dash may be on a line before its item.
    for (std::size_t line = line_at(start); holder.is_list() && line > line_at(holder.span.offset);
         --line) {
      const std::size_t before = lines_[line - 1].find_first_not_of(' ');
      const bool is_bare_dash =
          lines_[line - 1].ends_with('-') || lines_[line - 1].find("- #") == before;
      if (before != std::string::npos && lines_[line - 1][before] != '#') {
        return is_bare_dash ? line - 1 : line_at(start);
      }
    }
    return line_at(start);
  }
  std::size_t last_line(const Tree& value) const {
    return line_at(value.span.offset + value.span.length);
  }
  bool is_blank_or_comment(std::size_t line) const {
    const std::size_t first = lines_[line].find_first_not_of(" \t");
    return first == std::string::npos || lines_[line][first] == '#';
  }

  void add_member(Tree& holder, std::size_t index, TreeEdit::Kind kind) {
    std::size_t first = first_line(holder, index);
    std::size_t last =
        kind == TreeEdit::Kind::Rename ? first + 1 : last_line(member_of(holder, index));
    while (first > 0 && is_blank_or_comment(first - 1)) {
      --first;
    }
    while (last + 1 < lines_.size() && is_blank_or_comment(last + 1)) {
      ++last;
    }
    for (std::size_t line = first; line <= last; ++line) {
      of_member_.insert(line);
    }
  }

  /// The brackets, the comma before, the dash of a first key, and the key of a holder that empties.
  void add_neighbours(Tree& root, const Position& at) {
    Tree& holder = tree_at(root, at.holder);
    const bool has_brackets = text_[holder.span.offset] == '[' || text_[holder.span.offset] == '{';
    if (has_brackets) {
      own_.insert({line_at(holder.span.offset), last_line(holder)});
    }
    for (std::size_t index = at.index - std::min<std::size_t>(at.index, 1);
         index < std::min(at.index + 2, count_members(holder)); ++index) {
      if (has_brackets || at.index == 0) {
        add_with_comments_above(first_line(holder, index));
        own_.insert(has_brackets ? last_line(member_of(holder, index)) : first_line(holder, index));
      }
    }
    if (count_members(holder) <= 1 && !at.holder.empty()) {
      std::size_t line = line_at(holder.span.offset);
      while (line > 0 && is_blank_or_comment(line - 1)) {
        --line;
      }
      own_.insert({line, line - 1});
    }
  }

  void add_with_comments_above(std::size_t line) {
    for (own_.insert(line); line > 0 && is_blank_or_comment(line - 1); --line) {
      own_.insert(line - 1);
    }
  }

  std::string text_;
  std::vector<std::string> lines_;
  std::set<std::size_t> own_;
  std::set<std::size_t> of_member_;
};

void expect_comments_kept(const GraphText& before, const std::string& after, const TreeEdit& change,
                          const OwnLines& own) {
  std::multiset<std::string> kept;
  for (const auto& [line, comment] : comments_in(before.file, after)) {
    kept.insert(comment);
  }
  const bool drops_member =
      change.kind == TreeEdit::Kind::Remove || change.kind == TreeEdit::Kind::Set;
  for (const auto& [line, comment] : comments_in(before.file, before.text)) {
    const auto found = kept.find(comment);
    EXPECT_TRUE(found != kept.end() || (drops_member && own.is_of_member(line)))
        << "lost: " << comment;
    if (found != kept.end()) {
      kept.erase(found);
    }
  }
  EXPECT_TRUE(kept.empty()) << "written twice: " << *kept.begin();
}

std::string spliced(const GraphText& graph, const TreeEdit& change) {
  const edit::Spliced result =
      edit::splice(graph.file, graph.text, [&](edit::Piece& root) { change_pieces(root, change); });
  EXPECT_EQ(result.refusal, "");
  return result.text;
}

/// The opposite edit. What was removed or replaced comes back as the piece that it was.
void undo_in_pieces(edit::Piece& root, const TreeEdit& change, const GraphText& before) {
  edit::Piece old_holder;
  edit::splice(before.file, before.text,
               [&](edit::Piece& old) { old_holder = *find_piece(old, change.at.holder); });
  const std::size_t index = change.at.index;
  if (change.kind == TreeEdit::Kind::Move) {
    change_pieces(root, {.kind = change.kind, .at = change.to, .to = change.at});
    return;
  }
  edit::Piece& holder = *find_piece(root, change.at.holder);
  if (change.kind == TreeEdit::Kind::Insert) {
    take(holder, index);
  } else if (change.kind == TreeEdit::Kind::Rename) {
    set_key(holder.members[index], old_holder.members[index].key);
  } else if (change.kind == TreeEdit::Kind::Remove) {
    put(holder, take(old_holder, index), index);
  } else {
    holder.members[index] = old_holder.members[index];
  }
}

/// How the brackets around a place are laid out, with the groups that blank lines make, overlong
/// lines and keys after `?`. An edit that changes this, as by opening brackets out into lines,
/// loses something that only the earlier text can bring back.
std::string layout_around(const std::string& text, Tree root, const Path& holder) {
  std::string layout;
  bool follows_blank = false;
  for (const std::string& line : lines_of(text)) {
    const bool is_unusual = line.size() > 100 || line.find("  ? ") != std::string::npos;
    layout += follows_blank || line.empty() || is_unusual ? line + "\n" : "";
    follows_blank = line.empty();
  }
  for (Path path = holder;; path.pop_back()) {
    const Tree& tree = tree_at(root, path);
    const std::string written = text.substr(tree.span.offset, tree.span.length);
    layout += written.front() != '[' && written.front() != '{' ? " block"
              : count_members(tree) == 0                       ? " empty"
              : written.find('\n') == std::string::npos        ? " line"
                                                               : " lines";
    // Nothing says where the lines break in brackets that a person has wrapped.
    const bool is_wrapped = layout.ends_with(" lines") && text.front() != '{';
    layout += is_wrapped ? written : "";
    if (path.empty()) {
      return layout;
    }
  }
}

/// Undoes a run of edits from the last to the first. Gives how many it could hold to the very
/// bytes.
std::size_t expect_to_be_undone(const std::vector<std::pair<GraphText, TreeEdit>>& history,
                                std::string text) {
  std::size_t exact = 0;
  for (const auto& step : std::views::reverse(history)) {
    const GraphText& before = step.first;
    const TreeEdit& change = step.second;
    const std::string undone = edit::splice(before.file, text, [&](edit::Piece& root) {
                                 undo_in_pieces(root, change, before);
                               }).text;
    Tree old_tree = tree_of(before.file, before.text);
    const bool moves_far =
        change.kind == TreeEdit::Kind::Move && change.at.holder != change.to.holder;
    // A comment above a first key may end up above a dash or atop the file, and then belongs to
    // that.
    const bool shifts_first_key =
        change.kind != TreeEdit::Kind::Set && change.kind != TreeEdit::Kind::Rename &&
        (change.at.index == 0 || (change.kind == TreeEdit::Kind::Move && change.to.index == 0)) &&
        tree_at(old_tree, change.at.holder).is_mapping() && text.find('#') != std::string::npos;
    // Where most members have a blank line before them, so has one that is put back.
    const compiler::Span holder = tree_at(old_tree, change.at.holder).span;
    const bool may_gain_blank =
        (change.kind == TreeEdit::Kind::Remove || change.kind == TreeEdit::Kind::Move) &&
        before.text.substr(holder.offset, holder.length).find("\n\n") != std::string::npos;
    if (!moves_far && !shifts_first_key && !may_gain_blank &&
        layout_around(before.text, old_tree, change.at.holder) ==
            layout_around(text, tree_of(before.file, text), change.at.holder)) {
      EXPECT_EQ(undone, before.text) << "from:\n" << text;
      ++exact;
    } else {
      EXPECT_EQ(canonical(tree_of(before.file, undone)), canonical(old_tree));
    }
    text = before.text;
  }
  return exact;
}

/// An edit of an anchored value reaches its aliases, which the model knows nothing of. So such a
/// file only gets the checks that need no model.
bool has_anchors(const std::string& text) {
  return text.find(": &") != std::string::npos;
}

/// Gives how many of the edits were undone to the very bytes.
std::size_t edit_at_random(GraphText graph, std::uint32_t seed, std::uint32_t count) {
  std::vector<std::pair<GraphText, TreeEdit>> history;
  const bool has_model = !has_anchors(graph.text);
  EditPicker picker(seed);
  Tree tree = tree_of(graph.file, graph.text);
  for (; count > 0 && !::testing::Test::HasFailure(); --count) {
    const TreeEdit change = picker.pick(tree);
    const std::string after = spliced(graph, change);
    SCOPED_TRACE(graph.file + " was:\n" + graph.text + "and is:\n" + after);
    Tree new_tree = tree_of(graph.file, after);
    if (has_model) {
      history.emplace_back(graph, change);
      const OwnLines own(graph, tree, change);
      EXPECT_EQ(canonical(new_tree), canonical(changed_by_model(tree, change)));
      EXPECT_TRUE(own.others_are_in(after));
      expect_comments_kept(graph, after, change, own);
    }
    if (graph.text.find('\n') != std::string::npos) {
      EXPECT_EQ(spliced({graph.file, with_crlf(graph.text)}, change), with_crlf(after));
    }
    graph.text = after;
    tree = std::move(new_tree);
  }
  return expect_to_be_undone(history, graph.text);
}

TEST(RandomSplices, GiveTheIntendedTreeAndKeepAllElseInEveryGraph) {
  const std::vector<GraphText> graphs =
      graphs_under({"examples", "tests", "bench", "compiler/systems"});
  ASSERT_GT(graphs.size(), 300U);

  std::size_t exact_returns = 0;
  for (GraphText graph : graphs) {
    std::erase(graph.text, '\r');
    const std::uint32_t seed = seed_for(graph);
    if (seed % 2 == 0) {
      graph.text = with_many_comments(graph.file, graph.text);
    }
    // The files that are written in odd ways are few, and the likeliest to go wrong.
    const bool is_odd = graph.file.find("edit/styles") != std::string::npos;
    for (std::uint32_t run = 0; run < (is_odd ? 10 : 1); ++run) {
      exact_returns += edit_at_random(graph, seed * 10 + run, setting_or("GSG_TRIALS", 2));
    }
  }
  EXPECT_GT(exact_returns, graphs.size());
}

}  // namespace
}  // namespace gsg::testing
