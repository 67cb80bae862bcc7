#pragma once

#include <span>

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// Adds the `types`, the `tables` and the rows under `data` of those files to a system. The files
/// are first the system's own parts, and later a graph and those that it uses. Each may name what
/// any other declares. The rows' cells are left for a graph to read, since it may translate them.
void add_types_and_tables(System& system, std::span<const Tree* const> files, Sources& sources,
                          Diagnostics& diagnostics);

}  // namespace gsg::compiler
