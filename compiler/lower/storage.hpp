#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/language/checked_program.hpp"
#include "compiler/lower/mirrors.hpp"
#include "compiler/lower/output_reach.hpp"

namespace gsg::compiler {

/// Where the things that expressions read are kept. Apart from variables, each is given memory when
/// it is first asked for, so an instance only holds what its graph uses.
class Storage {
 public:
  /// Lays out the variables, the events' payloads, and the cursors of states and graphs.
  Storage(const CheckedProgram& checked, ir::Builder& builder);

  ir::Value variable(VariableId variable);
  /// Asking for a function is what has its code emitted.
  const ir::Function& function(FunctionId function);
  /// Gives each function once, after it has been asked for; then `none`.
  FunctionId next_wanted_function();
  /// Names the chore that gives the variable its value after a load that has none for it.
  void set_chore(VariableId variable, std::uint32_t chore);
  /// What the host or the world sets when it changes the variable; null if neither can.
  std::vector<ir::DirtyBits>* dirties_of(VariableId variable);
  /// Emits what must come before a step assigns the variable.
  void announce_write(VariableId variable) { mirrors_.announce_write(variable); }
  /// The lasting value of a flow or state node's output.
  ir::Value node_output(NodeId node, std::uint32_t port);
  /// Whether any expression reads that output.
  bool is_read(NodeId node, std::uint32_t port) const;
  /// A lasting value that belongs to a node, saved under the node's key and `name`. Each call makes
  /// a new one. Saves that have an outline know it by `part`, which by default is `name`.
  ir::Value node_field(NodeId node, const std::string& name, ir::Role role, const Type& type,
                       const std::string& part = "");
  /// The same for one of the node's items.
  ir::Value item_field(NodeId node, const Item& item, const std::string& name, ir::Role role,
                       const Type& type);
  /// What ends the keys and parts of all that is saved in an activation, which may be `none`.
  const std::string& suffix_of(ActivationId activation) const;
  /// The fields of the nodes and used graphs that are directly in an activation.
  const std::vector<std::uint32_t>& fields_in(ActivationId activation) {
    return fields_in_[activation];
  }
  /// The routine that gives a timer's IsRunning. The timer's own lowering emits it.
  const ir::Function& running_test(NodeId timer);
  bool is_running_read(NodeId timer) const { return tested_timers_.contains(timer); }
  /// Whether a node, or one of its items, has used up its `once`. `item` may be null.
  ir::Operand once_flag(NodeId node, const Item* item = nullptr);
  /// A host node's `state_bytes`; doesn't exist if it has none.
  ir::Address host_state(NodeId node);

  /// A field of the event being delivered, and of the one being sent.
  ir::Value inbox_field(EventId event, std::uint32_t field);
  ir::Value outbox_field(EventId event, std::uint32_t field);

  ir::Operand clock();
  /// The time that deadlines count from.
  ir::Operand now();
  /// `dt`, in the system's precision.
  ir::Operand delta();
  /// The int that the VM passes to an entry.
  ir::Operand argument();

  /// The int that a cursor is.
  ir::Operand cursor(std::uint32_t cursor) const;
  /// The cursor that selects a state's active child; none for a leaf or a parallel state.
  std::uint32_t child_cursor(StateId state) const { return child_cursors_[state]; }
  /// The cursor that selects a container's running graph, by its id plus 1; none if no container.
  std::uint32_t graph_cursor() const { return graph_cursor_; }
  /// Where entering a state records the clock; doesn't exist if nothing reads it. Siblings share
  /// one, and a nested layer uses its parent's.
  ir::Address entered_at(StateId state) const;
  /// Any other layer is only ever entered with its parent, and shares its time.
  bool is_entered_by_itself(StateId layer) const;
  /// Emit the code for the expressions StateTime and InState.
  ir::Operand state_time(StateId state, bool of_active_child);
  ir::Operand in_state(StateId state);
  /// Set while a layer's parent is active but the layer is not yet entered, or already exited.
  /// It only exists for a layer that `in_state` names.
  ir::Operand is_out(StateId layer) const;

 private:
  void add_variables();
  std::uint32_t add_variable_field(const Variable& variable, bool is_read);
  std::uint32_t add_field(ActivationId activation, ir::Field field, const Constant& initial);
  void add_events();
  void add_graph_cursor();
  void add_states();
  std::uint32_t add_child_cursor(StateId parent);
  void add_state_timers();
  void add_state_timer(StateId state);
  StateId timed_state(StateId state, bool of_active_child) const;
  ir::Operand layout_slot(ir::Address& address, ir::Lifetime lifetime, const Type& type);
  ir::Value payload_field(ir::Address& payload, EventId event, std::uint32_t field);
  ir::Value scratch(const Type& type);
  ir::Value field_value(std::uint32_t field) const;
  ir::Field field_of_node(NodeId node, const std::string& name, ir::Owner owner,
                          const Type& type) const;
  ir::Owner output_owner(NodeId node, std::uint32_t port) const;

  const CheckedProgram* checked_;
  ir::Builder* builder_;
  /// None for a variable that doesn't last.
  std::vector<std::uint32_t> variable_fields_;
  std::map<VariableId, ir::Value> locals_;
  std::map<std::pair<NodeId, std::uint32_t>, ir::Value> outputs_in_functions_;
  std::map<FunctionId, ir::Function> functions_;
  std::vector<FunctionId> wanted_functions_;
  std::set<NodeId> tested_timers_;
  std::map<NodeId, ir::Function> running_tests_;
  std::map<ActivationId, std::vector<std::uint32_t>> fields_in_;
  /// Each variable's index in `ir::Program::variables`; none if it is hidden.
  std::vector<std::uint32_t> host_variables_;
  Mirrors mirrors_;
  std::vector<std::uint32_t> child_cursors_;
  std::uint32_t graph_cursor_ = none;
  /// Every output that an expression reads has an entry, which is `none` until it has a field.
  std::map<std::pair<NodeId, std::uint32_t>, std::uint32_t> output_fields_;
  /// Those that a node keeps even though nothing reads them.
  std::map<std::pair<NodeId, std::uint32_t>, std::uint32_t> unread_output_fields_;
  /// See output_reach.hpp. Empty if nothing needs it.
  Reach reach_;
  /// By the element of the node or item.
  std::map<ElementId, ir::Operand> once_flags_;
  std::map<NodeId, ir::Address> host_states_;
  std::map<StateId, ir::Address> layer_timers_;
  std::set<StateId> parallel_domains_;
  std::map<StateId, ir::Operand> out_flags_;
};

}  // namespace gsg::compiler
