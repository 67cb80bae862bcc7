#pragma once

// One edit that is under way: finding what a path means, and putting things in and taking them out
// however the place is spelt.

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/ide/edit/request.hpp"
#include "compiler/ide/edit/splice/document.hpp"
#include "compiler/ide/edit/spots.hpp"

namespace gsg::compiler::ide::edit {

class Editing {
 public:
  /// `reader` gives the text from which `root` was read.
  Editing(std::string file, FileReader reader, Piece& root);

  Piece& root() { return *root_; }
  bool is_json() const;
  Vocabulary& vocabulary();
  /// Makes the vocabulary know the node types in a piece that is not in the file yet. The spots
  /// that were found before are no longer valid.
  void learn_types_in(const Piece& piece);

  /// Its piece may be null, but refuses a path through a node, state or step that is not there.
  Spot locate(const Path& path);
  /// Refuses unless it is written.
  Spot find(const Path& path);
  /// Refuses unless it is written and has that role. `what` is such as "a state".
  Spot find(const Path& path, Role role, std::string_view what);
  /// Writes the keys that lead to it if they are missing, and gives the last an empty value.
  Spot open(const Path& path);
  Spot child(const Spot& parent, const PathStep& step);
  void walk(const Spot& start, const std::function<bool(const Spot&)>& visit);

  /// A number by which a value can be found again after it has moved.
  std::size_t tag(Piece& piece);
  /// Tags the things, and gives those that are not inside another of them, in the order of the
  /// file.
  std::vector<Spot> outermost(const std::vector<Path>& things);
  /// Likewise, for things that have these tags.
  std::vector<Spot> find_tagged(const std::vector<std::size_t>& tags);

  /// Puts a member in a gap of a list or mapping. A lone value there becomes a list, and the only
  /// step of a trigger is written without one.
  Piece& insert(const Slot& slot, Piece member);
  /// Takes a thing out with its comments. A key that then holds nothing goes too, if it may.
  Piece remove(const Spot& thing);

  /// Ends the edit. A step, condition or source that has been left alone in its brackets loses
  /// them.
  void tidy();

  /// The page selects what has been marked.
  Piece& mark_as_made(Piece& piece);
  std::vector<Path> made();

 private:
  Spot open_child(const Spot& parent, const PathStep& step);
  void write_out(const Spot& short_step);

  std::string file_;
  FileReader reader_;
  Piece* root_;
  std::vector<Piece> samples_;
  std::optional<Vocabulary> vocabulary_;
  std::size_t last_tag_ = 0;
  std::vector<std::size_t> made_;
  /// The tags of the lists of those that have lost some.
  std::set<std::size_t> shortened_;
};

/// Where in a mapping the gap before its `index`th name is.
std::size_t index_among_names(const Piece& mapping, std::size_t index);

}  // namespace gsg::compiler::ide::edit
