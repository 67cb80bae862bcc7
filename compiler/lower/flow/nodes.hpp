#pragma once

// The lowering of each flow node, and what those lowerings share.

#include <optional>
#include <string_view>

#include "compiler/lower/flow/steps.hpp"

namespace gsg::compiler::flow {

/// Emits what a node does once its starting pin has got through, from the current block, and also
/// the node's other pins and listeners. Each kind has its own definition, in the file for its
/// category. There is no general one, so the build fails if a node has been left out.
template <NodeKind kind>
void lower_node(Steps& steps, const FlowNode& self);

#define GSG_FLOW_NODE(name, ...) \
  template <>                    \
  void lower_node<NodeKind::name>(Steps & steps, const FlowNode& self);
#include "compiler/language/flow_nodes.inc"
template <>
void lower_node<NodeKind::Use>(Steps& steps, const FlowNode& self);
template <>
void lower_node<NodeKind::Host>(Steps& steps, const FlowNode& self);
template <>
void lower_node<NodeKind::Let>(Steps& steps, const FlowNode& self);
template <>
void lower_node<NodeKind::Function>(Steps& steps, const FlowNode& self);

/// Emits the functions that have been called, with the routines and functions that they call.
void lower_called_functions(Steps& steps);
/// Ends a function's steps, so that its result is computed.
void return_from_function(Steps& steps, FunctionId id);

/// Calls the lowering for the node's kind.
void start_node(Steps& steps, const FlowNode& self);

inline bool is_gated(const Item& item) {
  return item.when != none || item.once;
}

/// Whether a SendEvent may have a delay.
bool is_delayed(const CheckedProgram& checked, const Node& send_event);

/// The memory of a data output, if anything reads it.
std::optional<ir::Value> read_output(Steps& steps, const FlowNode& self, std::string_view name);
/// Sets a data output that is one scalar, if anything reads it.
void set_output(Steps& steps, const FlowNode& self, std::string_view name, ir::Operand value);
/// Copies what has arrived, the event's fields or the tick's length, to the node's outputs.
void take_arrivals(Steps& steps, NodeId id);
/// Tests a condition that reads what has arrived, such as the `when` of an OnEvent. The outputs
/// stay as they were, since the start may yet be ignored.
void test_arrivals(Steps& steps, NodeId id, ExpressionId condition, const std::string& reason,
                   ir::BlockId skipped);
/// Goes to `skipped` if the node is a WaitEvent whose Where doesn't hold for the arriving event.
void test_filter(Steps& steps, NodeId id, ir::BlockId skipped);
/// An input's value, as part of the current reader.
ir::Value input(Steps& steps, const FlowNode& self, std::string_view name);
/// Fires an item's trigger, and uses up its `once`.
void fire_item(Steps& steps, const FlowNode& self, const Item& item, StepListId list);
/// Keeps a wait that begins now from being updated by this tick, or told of this event.
void skip_current(Steps& steps, const FlowNode& self, Occasion occasion);
/// Calls a state's host node, in one of the phases Enter, Tick and Exit.
void call_state_node(Steps& steps, NodeId node, std::int32_t request);

}  // namespace gsg::compiler::flow
