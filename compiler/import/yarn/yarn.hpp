#pragma once

// Translates Yarn Spinner 3 stories into containers of the system `dialogue`. The scripts are read
// into a Story, its declarations and titles are checked, and then the files named write_* make the
// graphs.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::yarn {

// `system` is the path of a system that extends `dialogue`, or empty.

std::optional<Tree> import_script(Sources& sources, std::uint32_t file, const std::string& system,
                                  Diagnostics& diagnostics);
std::optional<Tree> import_project(Sources& sources, std::uint32_t file, const std::string& system,
                                   Diagnostics& diagnostics);

/// For a script, or each of a project's by its file, the offsets at which a line or an option that
/// has no id can be given its `#line:`. They rise. It only reports mistakes of syntax.
std::map<std::uint32_t, std::vector<std::uint32_t>> find_untagged_lines(Sources& sources,
                                                                        std::uint32_t file,
                                                                        bool is_project,
                                                                        Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::yarn
