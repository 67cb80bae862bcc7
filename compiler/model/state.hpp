#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/model/expression.hpp"

namespace gsg::compiler {

struct Transition {
  Span span;
  /// None for a reaction.
  StateId target = none;
  EventId event = none;
  /// A list of conditions is joined by And.
  ExpressionId when = none;
  /// A double.
  ExpressionId after = none;
  std::int32_t priority = 0;
  /// Its `do`, or `none`.
  StepListId steps = none;
  bool immediate = false;
  bool done = false;
  bool reenter = false;
};

enum class History : std::uint8_t { None, Shallow, Deep };

/// States are numbered depth first, a parent before its children, with layers in order of rising
/// priority. A state's descendants are therefore the ids that directly follow its own.
struct State {
  /// `Move/Ground/Idle`.
  std::string path;
  /// For saves: the path, after `graph:` in a container. `was` is the key before it or an ancestor
  /// was renamed.
  std::string key;
  std::string was;
  Span span;
  GraphId graph = 0;
  /// None for a top-level layer.
  StateId parent = none;
  bool is_layer = false;
  bool is_final = false;
  /// The children are layers, all active together.
  bool is_parallel = false;
  History history = History::None;
  std::vector<StateId> children;
  /// The child that is entered by default, unless it is parallel or a leaf.
  StateId initial = none;
  /// Its host `state` node, or `none`.
  NodeId behaviour = none;
  /// Each is `none` if it is not written.
  StepListId enter = none;
  StepListId tick = none;
  StepListId exit = none;
  std::vector<Transition> transitions;
  std::vector<Transition> any;
};

}  // namespace gsg::compiler
