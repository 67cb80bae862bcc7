#pragma once

#include "compiler/ir/program.hpp"

namespace gsg::compiler {

/// Makes the code smaller and faster. Nothing that a host can observe changes: results to the bit,
/// faults, the passes spent, the order of host calls, and the lasting memory.
void optimise(ir::Program& program);

}  // namespace gsg::compiler
