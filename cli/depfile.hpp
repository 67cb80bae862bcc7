#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gsg::cli {

/// One rule in the syntax that make and ninja read. Nothing if a path holds a line break or tab,
/// which that syntax can't express.
std::optional<std::string> depfile_rule(const std::string& target,
                                        const std::vector<std::string>& sources);

}  // namespace gsg::cli
