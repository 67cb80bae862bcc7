#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/language/expression.hpp"
#include "compiler/language/system.hpp"

namespace gsg::compiler {

enum class NodeKind : std::uint8_t {
#define GSG_FLOW_NODE(name, ...) name,
#include "compiler/language/flow_nodes.inc"
  /// A flow graph used as a node. Its pins are Start and Stop. Its triggers are Done, the graph's
  /// `exits`, and Failed.
  Use,
  /// A node that the game implements; `Node::node_type` says which.
  Host,
  /// The step `let`, which sets its variable and fires Output.
  Let,
  /// The steps of a function, which are those of its Output.
  Function,
  /// A data node, which is no more than a name for the expressions of its outputs.
  Data,
  Previous,
  Random,
};

/// Which of its triggers a node that has started is sure to fire, unless it is stopped.
enum class Exits : std::uint8_t {
  /// One of those whose role is Final, if it has any.
  AnyTrigger,
  /// Likewise, unless `when` and `once` can hold back all of its items.
  OfferedItem,
  /// It may fire none.
  Uncertain,
};

/// Where a node has one more port for each field of its Event.
enum class EventFields : std::uint8_t { None, Inputs, Outputs };

/// What the passes over a graph need to know of a node's type. They ask these, and not for
/// particular kinds, so that a new type of node needs no change to them.
struct NodeTraits {
  /// It can span ticks by itself, whatever its steps do.
  bool waits = false;
  /// The instance starts it again and again, on each tick or event.
  bool listens = false;
  /// It keeps something while it runs or between starts, so it can't be started inside itself.
  bool holds_state = false;
  /// It starts other lists of steps, or a graph, and finishes when they have.
  bool runs_others = false;
  /// Its purpose is to hold back some starts, so that the rest of its list is skipped.
  bool is_gate = false;
  /// No step of its graph runs after it.
  bool ends_graph = false;
  /// It ends its list as failed.
  bool fails = false;
  /// The failure of one of its cases goes no further.
  bool catches_failure = false;
  /// It changes something besides variables, or tells the host of something.
  bool has_effects = false;
  bool draws = false;
  Exits exits = Exits::AnyTrigger;
  EventFields event_fields = EventFields::None;
  /// The world answers it, as the game does a host node.
  WorldRole world_role = WorldRole::None;
  /// The input, in seconds, with which it sets its timer; null if it has no timer.
  const char* deadline_input = nullptr;
};

enum class StepKind : std::uint8_t {
  /// `variable = value`. Compound assignment, and assignment to a component or item, are spelled
  /// out in `value`. A call of a function is one with no variable.
  Assign,
  Inline,
  /// `node.Pin`.
  Pin,
  /// A bare id, which is the node's first pin.
  Bare,
};

struct Step {
  StepKind kind = StepKind::Assign;
  Span span;
  VariableId variable = none;
  ExpressionId value = none;
  /// A call within `value` that has effects, and so is made before anything else is read.
  ExpressionId call = none;
  NodeId node = none;
  std::uint32_t pin = 0;
};

/// What a list of steps is to the node or state that it belongs to.
enum class ListRole : std::uint8_t {
  /// The node has finished when the list has.
  Final,
  /// A loop's body.
  Body,
  /// It fires on each update, and can't wait.
  Update,
  /// A case of Together or Race.
  Case,
  /// Spawn's body, or the steps of any other Activation.
  Spawned,
  /// A state's `enter`.
  Enter,
  /// A state's `tick` or `exit`, or a transition's `do`. It can't wait.
  Instant,
};

struct StepList {
  ListRole role = ListRole::Final;
  /// The node whose trigger this is; none for a state's or a transition's steps.
  NodeId owner = none;
  /// The state in which it is written, if any.
  StateId state = none;
  /// It is a trigger named Failed that was left out, so firing it is a failure.
  bool fails = false;
  std::vector<Step> steps;
};

struct Input {
  std::string name;
  /// Converted to the port's type. `none` if it was left out and has no default.
  ExpressionId value = none;
};

struct Output {
  std::string name;
  Type type;
  /// What a data node's, a Use's or a graph's output computes.
  ExpressionId value = none;
  /// It is worked out whenever it is read, so nothing of it is kept.
  bool is_live = false;
};

struct Trigger {
  std::string name;
  /// Never `none`, though it may be empty.
  StepListId steps = none;
};

/// One of a node's `Cases`, or an item of a host node's multiport.
struct Item {
  /// As written; often empty.
  std::string id;
  /// Unique within the node, for saves: its id, or else a digest of its content.
  std::string key;
  ElementId element = none;
  std::uint32_t multiport = 0;
  ExpressionId when = none;
  bool once = false;
  std::vector<Input> inputs;
  std::vector<Trigger> triggers;
};

/// Inputs, outputs and triggers are all there, in the order that the node's type declares them.
/// Ports that only name something are not inputs: they are `event`, `variable`, `target` and
/// `mode`. Durations are doubles. SendEvent's inputs are Delay and then the event's fields, and
/// RaiseEvent's are the fields alone. A
/// Switch's items have a `Condition`, as a Branch's do, in which the node's Value is compared.
struct Node {
  NodeKind kind = NodeKind::Do;
  /// Triggers or the instance start it. Otherwise it is a data node or a state's behaviour.
  bool is_flow = false;
  NodeTraits traits;
  /// What reports call it: `swing`, `swing.Done[1]` or `use/node`.
  std::string name;
  /// What a save without an outline calls it, unique in the program: its id, or for an inline node
  /// without one, the key of the nearest owner with an id and a digest of its own content. `was` is
  /// an earlier key.
  std::string key;
  std::string was;
  /// None for a call within an expression, and for a data node that only names an expression. If
  /// its outputs are an event's fields, their elements directly follow this one.
  ElementId element = none;
  Span span;
  GraphId graph = 0;
  /// The function that it is written in, if any. It then has no element, and nothing of it lasts.
  FunctionId function = none;
  /// The innermost activation that it is in, and those of its own steps.
  ActivationId activation = none;
  std::vector<ActivationId> activations;
  /// If it is in a copy of an activation, the node that the author wrote.
  NodeId original = none;
  /// The list in which it is an inline step; none for a named node.
  StepListId parent = none;
  /// Its main trigger had no steps, so the rest of the parent list was moved there.
  bool took_rest = false;
  /// The last of its own triggers is its type's `if_empty`, which the host never sees.
  bool has_empty_trigger = false;
  /// It, or one of its inline steps outside a Spawn, can wait.
  bool can_wait = false;
  /// It, or one of its inline steps, can fail, and it passes that on.
  bool can_fail = false;
  ExpressionId when = none;
  bool once = false;

  /// The first one starts it. All's are those of `Pins`, then Reset.
  std::vector<std::string> pins;
  std::vector<Input> inputs;
  /// Its own, then each item's.
  std::vector<Output> outputs;
  std::vector<Trigger> triggers;
  std::vector<Item> items;

  /// Host, and any that the world answers: in `System::node_types`.
  std::uint32_t node_type = none;
  EventId event = none;
  VariableId variable = none;
  /// Jump and Detour: where it goes, or none if its input Name says. Use: the copy of the graph
  /// that belongs to this use.
  GraphId target = none;
  /// OnEvent's Retrigger, Stepper's Mode, Tween's Ease or Return's Trigger.
  std::string mode;
};

/// The node as it was written, which orders those that happen together.
inline NodeId written_id(const Node& node, NodeId id) {
  return node.original != none ? node.original : id;
}

/// Whether it adds an event to the instance's own queue.
inline bool queues_event(const Node& node) {
  return node.traits.event_fields == EventFields::Inputs &&
         node.traits.world_role == WorldRole::None;
}

/// Whether its own strand waits in it: for time or the host, or for what it has started.
bool waits_itself(const Node& node);
/// What the node sets its timer with, or `none` if it sets none.
ExpressionId find_deadline(const Node& node);
/// The input of that name, or `none`.
ExpressionId find_input(const std::vector<Input>& inputs, std::string_view name);
/// The steps of the trigger of that name, or `none`.
StepListId find_trigger(const Node& node, std::string_view name);
/// The steps of Done if the node has that trigger, else of Output, else `none`.
StepListId main_trigger(const Node& node);
/// The steps of all its triggers, and then of its items' triggers.
std::vector<StepListId> all_triggers(const Node& node);

}  // namespace gsg::compiler
