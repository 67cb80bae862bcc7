#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gsg::cli {

struct Dependencies {
  std::string target;
  std::vector<std::string> sources;
};

/// A rule for each target, in the syntax that make and ninja read, and then an empty rule for each
/// source, without which make would stop once that file is renamed. Nothing if a path holds a line
/// break or tab, which that syntax can't express.
std::optional<std::string> depfile_text(const std::vector<Dependencies>& targets);

}  // namespace gsg::cli
