#pragma once

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::descriptor {

/// Reports names that a graph could not write as keys of the node, and warns of those that depart
/// from the convention. `declaration` is the mapping from which `node_type` was read.
void check_port_names(const NodeType& node_type, const Tree& declaration, Diagnostics& diagnostics);

}  // namespace gsg::compiler::descriptor
