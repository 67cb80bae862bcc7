#pragma once

#include <optional>

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::descriptor {

/// Reads one entry of a system's `nodes:`.
std::optional<NodeType> read_node_type(const Entry& entry, const System& system,
                                       Diagnostics& diagnostics);

}  // namespace gsg::compiler::descriptor
