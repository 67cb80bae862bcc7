#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "cli/header/types.hpp"
#include "gsg/gsg.h"

namespace gsg::cli::header {

/// By node type, how many of its last inputs its method leaves out. So a system can gain those
/// without breaking the classes that games have derived.
using ExtraInputs = std::map<std::string, std::uint32_t>;

/// The class `Nodes`, and the namespaces `enums`, `structs`, `triggers` and `pins` for those nodes.
/// The text is the same for every graph of a system.
std::string write_system_part(const gsg_program_info& info, const ExtraInputs& extras,
                              Types& types);

}  // namespace gsg::cli::header
