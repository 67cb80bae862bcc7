#pragma once

// What a graph asks of the world, it asks as it would ask the game: by calling a host node. These
// make up the types of those nodes, with names that no author could call, and give each one's index
// in `System::node_types`.

#include <cstdint>
#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Gives an earlier type of the same name, if there is one.
std::uint32_t add_world_type(Checker& checker, NodeType type);

/// For Tell, Broadcast, Halt and WaitFinished.
std::uint32_t world_type_of(Checker& checker, const BuiltInNode& node, EventId event);
std::uint32_t is_running_type(Checker& checker);
/// For `other.name`, where that is one of the system's variables.
std::uint32_t reading_type(Checker& checker, const Variable& variable);
void report_unreadable_variable(Checker& checker, std::string_view name, Span span);

}  // namespace gsg::compiler::checking
