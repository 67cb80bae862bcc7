#pragma once

// A system descriptor after `extends` and `include` have been followed.

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/language/outline.hpp"
#include "compiler/language/type.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

enum class Topology : std::uint8_t { Flow, Dataflow, StateMachine };

struct Features {
  bool variables = true;
  bool loops = false;
  bool fan_out = true;
  bool hierarchical_states = false;
  bool parallel_layers = false;
  bool transition_conditions = true;
};

/// Which of a type's capacities the author wrote. The compiler may raise the others.
struct WrittenCapacities {
  bool text = false;
  bool list = false;
};

enum class Keeping : std::uint8_t {
  /// It is declared under `variables` or `inputs`, and saves know it by its name.
  Declared,
  /// It is only read in the call that wrote it: a function's input or local, or a `let`.
  Local,
  /// It belongs to a node, and is saved while that node's steps wait: a `let` that is read after a
  /// wait, or a value that one copy of some steps has to itself.
  Held,
  /// A world has one copy of it, and an instance only a mirror.
  Shared,
  /// It is `self`, which a world fills in as it does a mirror.
  Self,
};

struct Variable {
  /// A used graph's variable is named like `use/made`.
  std::string name;
  /// Its name before a rename, likewise.
  std::string was;
  /// As written under `was`.
  std::vector<std::string> earlier_names;
  ElementId element = none;
  std::string doc;
  Span span;
  Type type;
  WrittenCapacities written;
  Constant initial;
  /// Its default as written, if that names a constant. Checking computes `initial` from it, and the
  /// type too unless that is declared.
  std::optional<Tree> formula;
  bool has_type = true;
  /// It belongs to a used graph, so the host doesn't see it.
  bool hidden = false;
  /// Tools see it, but a generated header doesn't.
  bool is_private = false;
  Keeping keeping = Keeping::Declared;
  /// The node that it belongs to, if any.
  std::uint32_t node = none;
  /// The activation that has it to itself, if any.
  std::uint32_t activation = none;
};

/// An input or output of a node type, a field of an event, or a column of a table.
struct Port {
  std::string name;
  std::string title;
  std::string doc;
  Span span;
  Type type;
  WrittenCapacities written;
  /// As written, since a key or text is only resolved against a graph. An input with neither this
  /// nor `optional` is required.
  std::optional<Tree> default_value;
  std::optional<double> min;
  std::optional<double> max;
  bool connection_only = false;
  bool optional = false;
  bool multi = false;
  /// An optional input that a generated header's method leaves out.
  bool extra = false;
  /// A column of texts whose cells may have holes.
  bool has_holes = false;
  /// Of an input that the compiler fills in: an earlier input, and its column or "key".
  std::string from_input;
  std::string from_part;
  /// An output of a formula node: its expression, which also decides its type at each use.
  std::optional<Tree> formula;
  /// What an event's field has under `was`.
  std::vector<std::string> earlier_names;
};

struct TypeDefinition {
  std::string name;
  Span span;
  /// An Enum, Handle or Struct.
  Type type;
  /// Of an enum, and of a struct.
  std::vector<std::string> values;
  std::vector<Port> fields;
  /// Where each of the values is written.
  std::vector<Span> value_spans;
};

struct Event {
  std::string name;
  std::string doc;
  Span span;
  std::vector<Port> fields;
  /// The seconds for which a state machine offers it again if nothing takes it.
  double buffer = 0;
  /// One for each field. Checking fills them in, since a key is only resolved against a graph.
  std::vector<Constant> defaults;
  std::vector<std::string> earlier_names;
  /// The elements of its fields directly follow this one.
  ElementId element = none;
};

/// The ports of a node type, or of one item of a multiport.
struct PortSet {
  std::string name;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  /// With the kind's default filled in. A latent node has `Output` only if it declares it.
  std::vector<std::string> triggers;
};

enum class NodeTypeKind : std::uint8_t { Pure, Query, Action, Latent, Process, State, Formula };

/// What a node asks of the world. All but the first are in the order of program.fbs.
enum class WorldRole : std::uint8_t {
  None,
  Tell,
  Broadcast,
  Create,
  Halt,
  WaitFinished,
  IsRunning,
  Read,
};

/// A node type that a system declares, or that checking makes up for the world to answer.
struct NodeType {
  /// Its `name` is the node type's.
  PortSet own;
  NodeTypeKind kind = NodeTypeKind::Action;
  std::string title;
  std::string category;
  std::string doc;
  Span span;
  /// With the default filled in: `Input` for an action, `Start` for a latent node.
  std::vector<std::string> pins;
  std::vector<PortSet> multiports;
  std::uint32_t state_bytes = 0;
  /// `stops: true`: an action with no triggers, after which the graph stops whatever the host
  /// answers. So a stub needs to know nothing of it.
  bool stops = false;
  /// A later node type of its name replaces it, and a container's graph hides it.
  bool gives_way = false;
  /// The last of its own triggers is that of `if_empty`. The graph fires it, and not the host.
  bool has_empty_trigger = false;
  WorldRole world_role = WorldRole::None;
  /// The event, program or variable that the role concerns.
  std::string subject;
};

struct TableDefinition {
  std::string name;
  Span span;
  std::vector<Port> columns;
  /// The system's own come first. A key is an index into these.
  std::vector<std::string> row_names;
  std::map<std::string, std::uint32_t, std::less<>> row_numbers;
  /// As written, since each graph may translate them.
  std::vector<Entry> rows;
};

struct System {
  std::string id;
  std::string name;
  std::string doc;
  Topology topology = Topology::Flow;
  /// `precision: double`.
  bool wide = false;
  Features features;
  std::vector<TypeDefinition> types;
  std::vector<Variable> variables;
  std::vector<Variable> shared;
  std::vector<Variable> constants;
  /// As written. Each is checked in the graphs that call it.
  std::vector<Entry> functions;
  std::vector<Event> events;
  /// The world's are added while others are being looked at, so none may move.
  std::deque<NodeType> node_types;
  std::vector<TableDefinition> tables;
  /// The names under `removed`.
  std::vector<std::string> removed;
  /// All of its own files are read, and what is added now is a graph's.
  bool is_complete = false;

  /// What the name `float` means.
  Type real() const { return wide ? double_type : float_type; }
};

/// The values of an enum, or the rows of a key's table. Any other type, or none, has no labels.
const std::vector<std::string>& labels_of(const std::optional<Type>& type, const System& system);
/// Where one of those is written.
Span declaration_of_label(const Type& type, std::size_t label, const System& system);

}  // namespace gsg::compiler
