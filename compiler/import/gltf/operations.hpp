#pragma once

// The families of operations. Each has a file of its own.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/gltf/translation.hpp"

namespace gsg::compiler::import::gltf {

// data.cpp

std::vector<std::string_view> data_operations();
/// Gives the node's outputs their terms. Those of the nodes that it reads must have theirs.
void translate_data_node(Translation& translation, const SourceNode& node);

// control_flow.cpp

std::vector<FlowOperation> control_flow_operations();
/// Gives the effect of `pin`, where `in` runs the operation and `other` only runs `steps`.
std::optional<PinEffect> in_or(std::string_view other, const std::string& pin, StepList steps);

// delays.cpp

std::vector<FlowOperation> delay_operations();
std::size_t most_delays(Translation& translation);
/// Whether a reference is to a delay that is pending.
SocketTerm is_pending_delay(Translation& translation, const SocketTerm& reference);

// variables.cpp

std::vector<FlowOperation> variable_operations();
void write_interpolation_updates(Translation& translation);

// scene.cpp

std::vector<FlowOperation> scene_operations();
void translate_pointer_get(Translation& translation, const SourceNode& node);
/// Listens for the host to say that an interpolation or animation is done.
void write_completions(Translation& translation);

// events.cpp

std::vector<FlowOperation> event_operations();
/// Whether this is a selection or hover event whose declaration has a socket that ours lacks. The
/// specification makes that another operation.
bool declares_other_sockets(Translation& translation, const SourceNode& node);
void declare_custom_events(Translation& translation);
/// Whether this reference is one that an event gave.
SocketTerm is_event(const SocketTerm& reference);
void write_event_handlers(Translation& translation);

}  // namespace gsg::compiler::import::gltf
