#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/language/expression.hpp"

namespace gsg::compiler {

/// Something that `to` or `initial` names.
struct Target {
  StateId state = none;
  /// If it is a history pseudo-state, its index in the `pseudo_states` of `state`.
  std::uint32_t pseudo_state = none;
};

struct Transition {
  Span span;
  /// The state of the first of `targets`; none if it has no `to`.
  StateId target = none;
  /// All of them can be active together.
  std::vector<Target> targets;
  /// The first that it names; none if it has no `event`.
  EventId event = none;
  /// The events that it matches, by name, by prefix or by "*", in rising order. Its broad patterns
  /// match more: see `CheckedProgram::broad_patterns`.
  std::vector<EventId> events;
  std::vector<EventId> broad_patterns;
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
  bool internal = false;
  /// It has no `to`, but competes like one that has, so it is no reaction.
  bool consume = false;
};

enum class History : std::uint8_t { None, Shallow, Deep };

/// Where entering a state leads when nothing else says.
struct DefaultEntry {
  /// All within that state. A leaf or a parallel state has none of its own.
  std::vector<Target> targets;
  /// Its `do`, or `none`.
  StepListId steps = none;
};

/// A child that is never active. Going to it restores what was active when its parent was left.
struct PseudoState {
  std::string name;
  Span span;
  History history = History::Shallow;
  /// For when the parent has never been left.
  DefaultEntry first_time;
};

/// One entry of a state's `defer`.
struct Deferral {
  Span span;
  /// As in a transition's `event`.
  std::string pattern;
  /// 0 if it is not written.
  std::uint32_t capacity = 0;
};

/// An event that some state defers. It has one store, whichever of them is active.
struct DeferredEvent {
  EventId event = none;
  /// What faults and saves call the store: `defer.job`.
  std::string name;
  ElementId element = none;
  /// In rising order.
  std::vector<StateId> states;
  /// The largest that is written, and the entry of `defer` at which to raise it.
  std::uint32_t capacity = 0;
  StateId limiting_state = none;
  Span span;
};

/// States are numbered depth first, a parent before its children, with layers in order of rising
/// priority. A state's descendants are therefore the ids that directly follow its own.
struct State {
  /// `Move/Ground/Idle`.
  std::string path;
  /// For saves: the path, after `graph:` in a container. `was` is the key before it or an ancestor
  /// was renamed.
  std::string key;
  std::string was;
  ElementId element = none;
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
  std::vector<PseudoState> pseudo_states;
  DefaultEntry default_entry;
  /// The child that `default_entry` first leads through, unless it is parallel or a leaf.
  StateId initial = none;
  /// Its `done.state` event, if a transition listens for that.
  EventId done_event = none;
  /// Its host `state` node, or `none`.
  NodeId behaviour = none;
  /// Each is `none` if it is not written.
  StepListId enter = none;
  StepListId tick = none;
  StepListId exit = none;
  std::vector<Transition> transitions;
  std::vector<Transition> any;
  std::vector<Deferral> deferrals;
};

}  // namespace gsg::compiler
