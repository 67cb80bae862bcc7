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

/// Gives nothing if it reported an error.
using Importer = std::optional<Tree> (*)(const Sources& sources, std::uint32_t file,
                                         Diagnostics& diagnostics);

/// Picks by the extension, in any case. Null for a file in our own language.
Importer find_importer(const std::string& path);

}  // namespace gsg::compiler::import
