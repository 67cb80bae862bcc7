#pragma once

// An importer translates a file of another format into the Tree that the same graph would have as
// YAML. Its spans point into the original, so the checker's diagnostics and the VM's faults do too.

#include <cstdint>
#include <optional>
#include <string>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import {

/// Gives nothing if it reported an error. `system` is the path of the system for a format whose
/// files can't name one, or empty.
using Importer = std::optional<Tree> (*)(Sources& sources, std::uint32_t file,
                                         const std::string& system, Diagnostics& diagnostics);

/// Picks by the extension, in any case. Null for a file in our own language.
Importer find_importer(const std::string& path);

/// Reads a file in our own language, and translates any other.
std::optional<Tree> read_or_import(Sources& sources, std::uint32_t file, const std::string& system,
                                   Diagnostics& diagnostics);

bool is_yarn_script(const std::string& path);
/// The Yarn project that includes the script, or "" if it stands alone or is no script.
std::string find_project_of_script(const std::string& path, const FileReader& reader);

}  // namespace gsg::compiler::import
