#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import::yarn {

/// What a `.yarnproject` file says.
struct Project {
  /// The paths of its scripts, sorted.
  std::vector<std::string> scripts;
  /// Where they are listed.
  Span span;
  /// Its `baseLanguage`, and the `system` among its `compilerOptions`.
  std::optional<Tree> language;
  std::optional<Tree> system;
};

/// Gives nothing if it reported an error. It looks through folders on the disk, whatever the
/// sources read files with.
std::optional<Project> read_project(const Sources& sources, std::uint32_t file,
                                    Diagnostics& diagnostics);

/// The nearest project, in the script's folder or one around it, that includes the script; or "".
std::string find_project_of(const std::string& script, const FileReader& reader);

}  // namespace gsg::compiler::import::yarn
