#pragma once

// The node types that belong to the language. The checker, `gsgc nodes`, the JSON Schema and the
// reference page all read this table, whose flow nodes are defined in ../flow_nodes.inc. The
// library's functions are data nodes too, and are listed with the library.

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/language/node.hpp"
#include "compiler/language/system.hpp"

namespace gsg::compiler {

/// What a port holds. Those up to `List` are values; the rest only name something.
enum class PortForm : std::uint8_t {
  Bool,
  Int,
  Float,
  /// A double.
  Seconds,
  /// Text with holes.
  String,
  Instance,
  /// The type follows from what is connected.
  Any,
  List,
  Event,
  Variable,
  Graph,
  /// One of the port's `choices`.
  Choice,
  /// A list of new names.
  Names,
  /// One of the graph's `exits`.
  Exit,
};

constexpr bool is_value(PortForm form) {
  return form <= PortForm::List;
}

/// What the manual calls it: "bool", "seconds", "event" and so on.
std::string_view form_name(PortForm form);

struct BuiltInPort {
  std::string_view name;
  PortForm form = PortForm::Any;
  std::string_view doc;
  /// As an author would write it. An input with neither this nor `optional` is required.
  std::string_view default_value;
  bool optional = false;
  std::vector<std::string_view> choices;
  /// See `Output::is_live`.
  bool is_live = false;
};

struct BuiltInTrigger {
  std::string_view name;
  std::string_view doc;
  ListRole role = ListRole::Final;
};

/// The items under a node's `Cases`. Each has the one trigger Output.
struct BuiltInCases {
  bool present = false;
  std::vector<BuiltInPort> inputs;
  ListRole role = ListRole::Final;
};

/// Where a node type may be written.
enum class Placement : std::uint8_t {
  /// In a flow graph, or among a state's steps.
  Step,
  FlowOnly,
  DataflowOnly,
  /// A data node of any topology.
  Anywhere,
};

/// How the types of a node's `Any` and `List` ports are found. check/definitions.cpp and
/// check/inputs.cpp apply these rules.
enum class Typing : std::uint8_t {
  /// Each input has the type of what is connected to it. A data node's output is its value.
  AsConnected,
  /// The first output is an item of the first input.
  ItemOfList,
  /// The first two inputs and the first output share a type that can be blended.
  Blended,
  /// The first two inputs and the output share a type, and the first input may feed back.
  Remembered,
  /// The input of each case is compared with the node's own.
  Compared,
  /// The value is converted to the type of the variable that the node names.
  Assigned,
  /// The input is a list of instances, or one instance that becomes such a list.
  Instances,
};

struct BuiltInNode {
  std::string_view name;
  NodeKind kind = NodeKind::Data;
  std::string_view category;
  std::string_view doc;
  Placement placement = Placement::Step;
  /// The first one starts it. Data nodes and those that the instance starts have none.
  std::vector<std::string_view> pins;
  std::vector<BuiltInPort> inputs;
  BuiltInCases cases;
  std::vector<BuiltInTrigger> triggers;
  std::vector<BuiltInPort> outputs;
  Typing typing = Typing::AsConnected;
  NodeTraits traits;
  /// A container's graph of the same name hides it, since that name was once free.
  bool gives_way = false;
};

const std::vector<BuiltInNode>& built_in_nodes();
/// Null if there is none of that name.
const BuiltInNode* find_built_in_node(std::string_view name);
bool is_available(const BuiltInNode& node, Topology topology);

}  // namespace gsg::compiler
