#pragma once

// Reading a system descriptor, with all that it extends and includes.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// Loads the value of a graph's `system:`, which is a built-in name, a path relative to the file
/// that holds it, or a system written in place. Gives nothing after an error, since checking a
/// graph against half a system would only add false reports.
std::optional<System> load_system(const Tree& reference, Sources& sources,
                                  Diagnostics& diagnostics);

/// Gives nothing, and reports nothing, if there is no built-in system of that name.
std::optional<System> load_built_in_system(std::string_view name, Sources& sources,
                                           Diagnostics& diagnostics);

/// Loads a file that is itself a system.
std::optional<System> load_system_file(std::uint32_t file, Sources& sources,
                                       Diagnostics& diagnostics);

/// In alphabetical order.
std::vector<std::string_view> built_in_system_names();

/// The words that a descriptor uses: "state_machine", "latent".
std::string_view topology_name(Topology topology);
std::string_view kind_name(NodeTypeKind kind);

}  // namespace gsg::compiler
