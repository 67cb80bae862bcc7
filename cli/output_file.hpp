#pragma once

#include <filesystem>
#include <string_view>

#include "cli/console.hpp"

namespace gsg::cli {

/// The absolute path of the file that writing to `path` would replace, with links followed.
std::filesystem::path file_behind(const std::filesystem::path& path);

/// Writing to one of these, such as /dev/null, replaces nothing.
bool is_device_or_pipe(const std::filesystem::path& path);

/// Replaces the file all at once, or reports why not and leaves it as it was. So a game that
/// reloads it never sees half of it. Makes any missing folders. The caller has asked
/// `find_output_clash` whether it may.
bool write_file(const std::filesystem::path& path, std::string_view contents,
                DiagnosticList& diagnostics);

/// Leaves a file alone if it has those contents already, so that nothing is rebuilt for it.
bool update_file(const std::filesystem::path& path, std::string_view contents,
                 DiagnosticList& diagnostics);

}  // namespace gsg::cli
