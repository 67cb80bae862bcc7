#pragma once

// Calls of pure, query and process nodes.

#include <string>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/lower/storage.hpp"
#include "schema/format/host_protocol.hpp"

namespace gsg::compiler::data {

/// What one operand of a HostCall expression is to its node.
struct CallOperand {
  /// Unique within the node, and stable when the graph is edited.
  std::string name;
  bool is_optional = false;
};

std::vector<CallOperand> call_operands(const CheckedProgram& checked, NodeId node);
/// Such a name for each of the node's outputs.
std::vector<std::string> call_output_names(const CheckedProgram& checked, NodeId node);

/// `operands` are those of the HostCall expression, and `outputs` is memory for the node's outputs.
void emit_data_call(const CheckedProgram& checked, ir::Builder& builder, Storage& storage,
                    NodeId node, schema::Phase phase, const std::vector<ir::Value>& operands,
                    const std::vector<ir::Value>& outputs);

}  // namespace gsg::compiler::data
