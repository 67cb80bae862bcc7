#pragma once

// A state is named by a path that is looked up from where it is written. So when states move, the
// transitions and guards that name them may have to say something else to mean the same.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ide/edit/editing.hpp"

namespace gsg::compiler::ide::edit {

/// Such as `Main/Ground/Idle`. That of a graph is `Main`, the layer that its `states` imply.
std::string full_state_name(const Spot& state);

/// A history pseudo-state, which no parent can begin in unless it says so.
bool is_history_state(const Piece& state);

/// The path of the mapping in which a graph, layer or state keeps its children.
Path children_path(const Spot& parent);

/// The states of one graph as they are now.
class StateIndex {
 public:
  /// It tags each state.
  StateIndex(Editing& editing, const Spot& graph);

  /// The tag of the state that a name means in a Target or an expression; zero if none.
  std::size_t resolve(const Spot& place, std::string_view name) const;
  /// The only state whose full name ends with this name; zero if there are none or several.
  std::size_t guess(std::string_view name) const;
  /// The shortest name that means the state there. Empty if it has gone, or no name does.
  std::string spell(const Spot& place, std::size_t state) const;

 private:
  std::map<std::string, std::size_t, std::less<>> tags_;
  std::map<std::size_t, std::string> names_;
  bool has_implied_layer_;
};

/// Keeps the meaning of the names of states across a change.
class StateReferences {
 public:
  explicit StateReferences(Editing& editing) : editing_(&editing) {}

  /// Notes what each name in a graph means. It may be called for several graphs.
  void remember(const Spot& graph);
  /// The same for the clipboard. A name that means nothing there is left to mean the likeliest
  /// state of the graph that it is pasted into.
  void remember_pasted(const Spot& section, const Spot& clipboard);
  /// Rewrites those in a graph that now mean something else, and drops an `initial` whose state has
  /// left its parent.
  void restore(const Spot& graph);

 private:
  void remember_in(const Spot& start, const StateIndex& index, std::size_t unknown);

  Editing* editing_;
  /// The states that each scalar names, by its tag and then by the name.
  std::map<std::size_t, std::map<std::string, std::size_t>> meanings_;
};

}  // namespace gsg::compiler::ide::edit
