#pragma once

#include "vm/program.hpp"

namespace gsg::vm::world {

/// Verifies the parts of a program that only a world reads, so that the core need not. Gives the
/// name of the first that is wrong, or null.
const char* verify_world_tables(const gsg_program& program);

}  // namespace gsg::vm::world
