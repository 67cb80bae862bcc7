#pragma once

// What each piece of a graph file is to the language. A spot is a place in the file, written or
// not, and hides how it is spelt: a lone step is the first of its trigger, and the value of `wait`
// is the `Duration` of a node.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ide/edit/path.hpp"
#include "compiler/ide/edit/splice/piece.hpp"
#include "compiler/ide/edit/vocabulary.hpp"

namespace gsg::compiler::ide::edit {

/// A role whose name is a plural holds those of the role after it.
enum class Role : std::uint8_t {
  Graphs,
  /// The file counts as one, even if it is a container.
  Graph,
  Nodes,
  /// Named or inline.
  Node,
  Steps,
  /// A step that is text: an assignment, a call, a `let`, or a node's id or pin.
  Step,
  Items,
  Item,
  /// Layers are states here.
  States,
  State,
  Transitions,
  Transition,
  /// Also constants, a graph's inputs and a function's locals.
  Variables,
  Variable,
  Events,
  Event,
  /// Of an event or a struct, and the inputs of a function.
  Fields,
  Field,
  Functions,
  Function,
  Outputs,
  Expression,
  /// Text with holes.
  Text,
  /// The name of a state, under `to` or `initial`.
  Target,
  Types,
  Type,
  Other,
};

/// It holds pointers to pieces, so it only lasts until something before it or around it is
/// inserted or removed. So remove several things from the last to the first.
struct Spot {
  Role role = Role::Graph;
  /// Null if it is not written.
  Piece* piece = nullptr;
  std::shared_ptr<const Spot> parent;
  PathStep step;
  /// Of a node, an item, a list of items or a state, if its type is known.
  const Ports* ports = nullptr;
  /// Of an input, and of each value within one.
  const InputFacts* input = nullptr;
  std::optional<compiler::Type> type;

  Path path() const;
  /// Empty for an item.
  std::string_view key() const;
  /// It is the only item of its parent, and is written without a list.
  bool is_lone() const { return parent != nullptr && piece != nullptr && piece == parent->piece; }
  bool is_step() const { return parent != nullptr && parent->role == Role::Steps; }
  /// It is a scalar that may mention names.
  bool has_code() const;
  /// The nearest spot of that role around it; null if there is none.
  const Spot* outer(Role wanted) const;
  /// Itself, or the nearest graph around it.
  const Spot& graph() const;
};

/// `doc`, `editor` and `<<`, which are in a mapping of names without being one of them.
bool is_aside(const Piece& entry);

Spot child_of(const Spot& parent, const PathStep& step, Vocabulary& vocabulary);

/// Visits a spot and all that is written in it, in the order of the file. It goes into those for
/// which `visit` gives true.
void walk(const Spot& start, Vocabulary& vocabulary, const std::function<bool(const Spot&)>& visit);

/// Where in its mapping a new key looks most at home, such as `when` before a node's triggers.
std::size_t usual_index(const Spot& mapping, const Piece& written, std::string_view key);

}  // namespace gsg::compiler::ide::edit
