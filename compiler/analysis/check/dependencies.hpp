#pragma once

// The order in which nodes are defined. A data node is defined after the nodes that it reads, and
// so is a flow node whose outputs take their types from its inputs.

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

struct DefinitionOrder {
  /// Every node that has been declared.
  std::vector<NodeId> nodes;
  /// The inputs of Previous and Tween nodes, by index, that read the node's own output. They are
  /// read after every node is defined.
  std::set<std::pair<NodeId, std::uint32_t>> feedback;
  /// Each node's place in a dataflow evaluation: topological, ties as written.
  std::vector<std::uint32_t> ranks;
};

/// Reports each cycle of data connections, and marks its nodes as broken.
DefinitionOrder order_definitions(Checker& checker);

/// Parses a data node whose type is one of the library's functions.
expression::Parsed parse_function_node(const Checker& checker, const Draft& draft);

}  // namespace gsg::compiler::checking
