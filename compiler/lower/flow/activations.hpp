#pragma once

// Steps whose Retrigger is `parallel` or `queue`.

#include <functional>

#include "compiler/lower/flow/steps.hpp"

namespace gsg::compiler::flow {

/// Emits one start of the node's steps, and then goes on after the node.
void start_activation(Steps& steps, const FlowNode& self);

/// Emits `visit` for each copy of the node's steps, so that it runs for those that are under way,
/// oldest first.
void visit_oldest_first(Steps& steps, const Node& node,
                        const std::function<void(ActivationId)>& visit);

/// Emits each copy's `reset`, once every node has been lowered.
void write_resets(Steps& steps);

// These two are in queues.cpp and activations.cpp, and serve one another.

void start_in_queue(Steps& steps, const FlowNode& self);
/// Where a start goes that finds `Max` under way, unless it is to cancel the oldest.
ir::BlockId refuse_start(Steps& steps, const FlowNode& self, WhenFull when_full);

}  // namespace gsg::compiler::flow
