#pragma once

// The lowering of each flow node. Each function emits what the node does once its starting pin has
// got through, from the current block, and also the node's other pins and listeners.

#include <optional>
#include <string_view>

#include "compiler/lower/flow/steps.hpp"

namespace gsg::compiler::flow {

/// `ignored` is where an inline Spawn goes if its steps are still running.
void lower_node(Steps& steps, const Activation& self, ir::BlockId ignored);

/// Whether a SendEvent may have a delay.
bool is_delayed(const CheckedProgram& checked, const Node& send_event);

/// The memory of a data output, if anything reads it.
std::optional<ir::Value> read_output(Steps& steps, const Activation& self, std::string_view name);
/// Sets a data output that is one scalar, if anything reads it.
void set_output(Steps& steps, const Activation& self, std::string_view name, ir::Operand value);
/// Copies what has arrived, the event's fields or the tick's length, to the node's outputs.
void take_arrivals(Steps& steps, NodeId id);
/// Tests the `when` of an OnEvent or OnUpdate against what has arrived. The outputs stay as they
/// were, since the start may yet be ignored.
void test_arrivals(Steps& steps, NodeId id, ir::BlockId skipped);
/// An input's value, as part of the current reader.
ir::Value input(Steps& steps, const Activation& self, std::string_view name);
/// Fires an item's trigger, and uses up its `once`.
void fire_item(Steps& steps, const Activation& self, const Item& item, StepListId list);

// choices.cpp
void lower_if(Steps& steps, const Activation& self);
void lower_branch(Steps& steps, const Activation& self);
void lower_random_branch(Steps& steps, const Activation& self);
void lower_stepper(Steps& steps, const Activation& self);

// gates.cpp
void lower_once(Steps& steps, const Activation& self);
void lower_valve(Steps& steps, const Activation& self);
void lower_cooldown(Steps& steps, const Activation& self);
void lower_all(Steps& steps, const Activation& self);

// loops.cpp
void lower_for(Steps& steps, const Activation& self);
void lower_for_each(Steps& steps, const Activation& self);
void lower_while(Steps& steps, const Activation& self);

// concurrent.cpp
void lower_spawn(Steps& steps, const Activation& self, ir::BlockId ignored);
void lower_cases(Steps& steps, const Activation& self);
void lower_use(Steps& steps, const Activation& self);
void lower_return(Steps& steps, const Activation& self);

// timers.cpp
void lower_wait(Steps& steps, const Activation& self);
void lower_stopwatch(Steps& steps, const Activation& self);

// watchers.cpp
void lower_wait_until(Steps& steps, const Activation& self);
void lower_wait_event(Steps& steps, const Activation& self);
void lower_on_change(Steps& steps, const Activation& self);
/// Keeps a wait that begins now from being updated by this tick, or told of this event.
void begin_listening(Steps& steps, const Activation& self, Occasion occasion);

// host_nodes.cpp
void lower_host_node(Steps& steps, const Activation& self);
/// Calls a state's host node, in one of the phases Enter, Tick and Exit.
void call_state_node(Steps& steps, NodeId node, std::int32_t request);

}  // namespace gsg::compiler::flow
