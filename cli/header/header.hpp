#pragma once

// The C++ header that `gsgc compile --header` writes.

#include <string>

#include "cli/header/system_part.hpp"
#include "gsg/gsg.h"

namespace gsg::cli::header {

/// Such as `door_graph` for "levels/door.yaml". A bare `time` or `exit` would clash with C's.
std::string default_namespace(const std::string& graph_path);

/// `program` must describe all of the system's host nodes, so that an edit can begin to use one.
/// Its `load` uses the gsg_native called `native`, unless that is empty.
std::string write_header(const gsg_program& program, const std::string& name_space,
                         const std::string& native, const ExtraInputs& extras);

}  // namespace gsg::cli::header
