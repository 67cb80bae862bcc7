#pragma once

// What the translations of all operations share.
//
// No step of the result ever waits: a delay becomes a delayed event, and what a node remembers is
// in variables. Flows have no cycles either, so a node is never started while it is still running.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/gltf/behaviour.hpp"
#include "compiler/import/gltf/object_model.hpp"
#include "compiler/import/gltf/terms.hpp"
#include "compiler/import/kit/steps.hpp"

namespace gsg::compiler::import::gltf {

class Translation;

/// Wraps the steps, if need be, so that more can follow them. A host node takes the rest of its
/// list as its `Output`, so without this, its failure would skip whatever was appended.
StepList sealed(StepList steps);

/// What activating one input flow socket does.
struct PinEffect {
  StepList steps;
  /// The operation's `run` follows.
  bool runs = false;
};

/// An operation with flow sockets. Any of the functions may be null.
struct FlowOperation {
  std::string_view op;
  /// Gives the output value sockets their terms, before any input is read.
  void (*declare)(Translation&, const SourceNode&) = nullptr;
  /// The steps for the socket `in`, or for an event. It is called once.
  StepList (*run)(Translation&, const SourceNode&) = nullptr;
  /// Gives nothing if there is no such input flow socket. Without it, there is only `in`.
  std::optional<PinEffect> (*pin)(Translation&, const SourceNode&, const std::string&) = nullptr;
  /// Its `done` is activated on a later tick, so a cycle of flows through it is allowed.
  bool is_done_later = false;
};

struct NodeTranslation {
  /// Its name in the result, if it needs one.
  std::string id;
  /// Null for a data node.
  const FlowOperation* flow = nullptr;
  /// Its operation is from an extension that we don't have.
  bool is_no_op = false;
  bool failed = false;
  Operands outputs;
  /// How many sockets read each output.
  std::map<std::string, std::size_t, std::less<>> uses;
  /// How many links run it.
  std::size_t entries = 0;
  /// Its steps are written, or soon will be.
  bool is_placed = false;
};

struct EventTranslation {
  std::string name;
  std::vector<std::string> fields;
};

class Translation {
 public:
  Translation(const Behaviour& behaviour, Diagnostics& reports);

  const std::string& id(const SourceNode& node) const { return nodes[node.index].id; }
  /// The nodes with that operation, as written.
  const std::vector<const SourceNode*>& all(const std::string& op) { return by_op[op]; }

  // Values. Reading an input throws a Mistake if it is missing or of another type.

  SocketTerm input(const SourceNode& node, std::string_view socket);
  SocketTerm input(const SourceNode& node, std::string_view socket, SocketType type);
  /// Gives steps that store the terms in variables, and replaces the terms with those. A node that
  /// becomes several steps uses this, so that its inputs are read once, before any of them.
  StepList hold(std::vector<SocketTerm>& terms, Span span);
  bool is_read(const SourceNode& node, std::string_view socket) const;
  /// Sets an output, and makes it a node of its own if several sockets read it.
  void give(const SourceNode& node, const std::string& socket, SocketTerm term);
  /// A variable that belongs to the node.
  SocketTerm state(const SourceNode& node, const std::string& role, const Literal& initial);

  // Flows.

  /// The steps that an output flow socket runs, to go on in the same list or under a trigger.
  StepList then(const SourceNode& node, std::string_view socket);
  StepList under(const SourceNode& node, std::string_view socket);
  /// The node's own steps, or a jump to them if they are shared or would nest too deeply.
  StepList run(const SourceNode& node);
  /// Nothing if the link leads to no input flow socket.
  std::optional<PinEffect> effect_of(const FlowLink& link);
  /// Adds a flow node of the translation's own, and gives its name.
  std::string add_node(const std::string& wanted, Tree node);
  /// Writes the nodes that were jumped to, and those that nothing runs.
  void write_remaining_nodes();

  const Behaviour& source;
  Diagnostics& diagnostics;
  Declarations declared;
  ObjectModel scene;
  std::vector<NodeTranslation> nodes;
  std::map<std::string, std::vector<const SourceNode*>> by_op;
  std::vector<SocketTerm> variables;
  UniqueNames event_names;
  std::vector<EventTranslation> events;
  Tree event_declarations;
  Tree flow_nodes;
  /// The names of nodes that many others run, by their job, once they are written.
  std::map<std::string, std::string> subroutines;
  /// For each variable, the `variable/interpolate` nodes that move it.
  std::map<std::uint32_t, std::vector<const SourceNode*>> interpolators;
  /// It uses what only the drafts of 2025 have.
  bool is_draft = false;

 private:
  StepList follow(const SourceNode& node, std::string_view socket, std::size_t cost);
  StepList hold_together(std::vector<SocketTerm>& terms, Span span);
  void write_named(const SourceNode& node);

  /// How deep the node being written is, to compare with `deepest_inline`.
  std::size_t depth_ = 0;
  std::vector<const SourceNode*> unwritten_;
};

}  // namespace gsg::compiler::import::gltf
