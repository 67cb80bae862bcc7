#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// Reports a file that can't be read, or that is bytecode.
std::optional<std::uint32_t> open_source(const std::string& path, Sources& sources,
                                         Diagnostics& diagnostics);

/// Reads a file that the caller named, and so has no place in any other file. One in another
/// format is imported.
std::optional<Tree> open_tree(const std::string& path, Sources& sources, Diagnostics& diagnostics,
                              const std::string& system = "");

/// Whether a file describes a system, and is no graph.
bool is_system_file(const Tree& tree, Sources& sources);

/// `name` is that of a built-in system, or the path of a system or graph.
std::optional<System> find_named_system(const std::string& name, Sources& sources,
                                        Diagnostics& diagnostics);

}  // namespace gsg::compiler
