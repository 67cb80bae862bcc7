#pragma once

#include "compiler/ir/program.hpp"
#include "compiler/model/checked_program.hpp"

namespace gsg::compiler {

ir::Program lower(const CheckedProgram& checked);

}  // namespace gsg::compiler
