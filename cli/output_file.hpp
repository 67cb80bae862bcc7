#pragma once

#include <filesystem>
#include <string_view>

#include "cli/console.hpp"

namespace gsg::cli {

/// Replaces the file all at once, or reports why not and leaves it as it was. So a game that
/// reloads it never sees half of it. Makes any missing folders.
bool write_file(const std::filesystem::path& path, std::string_view contents,
                DiagnosticList& diagnostics);

}  // namespace gsg::cli
