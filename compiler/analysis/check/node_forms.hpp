#pragma once

// One description of a node's ports, whether its type is built in, a function, declared by the
// system or another graph.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "compiler/language/node.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"
#include "compiler/language/system.hpp"

namespace gsg::compiler::checking {

struct Blueprint;
struct Checker;
struct Unit;

struct InputPort {
  std::string_view name;
  /// Nothing if it follows from what is connected.
  std::optional<Type> type;
  /// A left-out input takes `initial` if there is one, and else this literal.
  std::optional<Tree> default_value;
  const Constant* initial = nullptr;
  bool optional = false;
  /// Its declaration, if it is the system's or an event's.
  const Port* declared = nullptr;
};

struct TriggerPort {
  std::string_view name;
  ListRole role = ListRole::Final;
};

/// The ports of a node, or of each item of one of its multiports.
struct PortGroup {
  std::string_view name;
  std::vector<InputPort> inputs;
  std::vector<Output> outputs;
  std::vector<TriggerPort> triggers;
  /// The names of a node's multiports.
  std::vector<std::string_view> item_keys;
  /// Every key that its mapping may have, but for those that depend on where it is written.
  std::vector<std::string_view> keys;
};

enum class Family : std::uint8_t {
  Flow,
  /// A host `state` node.
  Behaviour,
  // The rest are data nodes.
  BuiltInData,
  Function,
  Formula,
  HostData,
  UsedDataflow,
};

struct NodeForm {
  Family family = Family::Flow;
  NodeKind kind = NodeKind::Data;
  /// Its `name` is the node type's.
  PortGroup own;
  std::vector<PortGroup> multiports;
  std::vector<std::string> pins;
  Typing typing = Typing::AsConnected;
  NodeTraits traits;
  const BuiltInNode* built_in = nullptr;
  /// In `System::node_types`, or among the library's functions.
  std::uint32_t index = none;
  const Blueprint* used = nullptr;
  /// The event whose fields are among its ports.
  EventId event = none;

  bool is_data() const { return family >= Family::BuiltInData; }
  /// It should have ports for an event's fields, and its Event is missing or unknown.
  bool lacks_event() const { return traits.event_fields != EventFields::None && event == none; }
};

/// The forms made so far, by the name of the type, the graph that it names and its event.
using NodeForms = std::map<std::tuple<std::string_view, const Blueprint*, EventId>, NodeForm>;

/// The form of the node that a mapping describes, or null after a report. `named` is its entry
/// if it is under `nodes`.
const NodeForm* find_form(Checker& checker, const Unit& unit, const Tree& node,
                          const Entry* named = nullptr);

}  // namespace gsg::compiler::checking
