#pragma once

#include "compiler/ir/program.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler {

struct TracePoints;

/// With trace points, the program also tells the host what it does. `checked` is freed as soon as
/// it has been read.
ir::Program lower(CheckedProgram checked, const TracePoints* trace_points = nullptr);

}  // namespace gsg::compiler
