#pragma once

#include <vector>

#include "compiler/ir/program.hpp"

namespace gsg::compiler::emitting {

/// Leaves no constant where the VM reads a slot, and a conditional jump at the end of each block
/// that branches.
void place_constants(ir::Program& program, const std::vector<ir::BlockId>& order);

}  // namespace gsg::compiler::emitting
