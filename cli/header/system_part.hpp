#pragma once

#include <string>

#include "cli/header/types.hpp"
#include "gsg/gsg.h"

namespace gsg::cli::header {

/// The class `Nodes`, and the namespaces `enums`, `structs`, `triggers` and `pins` for those nodes.
/// The text is the same for every graph of a system.
std::string write_system_part(const gsg_program_info& info, Types& types);

}  // namespace gsg::cli::header
