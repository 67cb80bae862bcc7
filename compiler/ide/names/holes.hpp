#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace gsg::compiler::naming {

/// The start and end of each run of code in a text with holes, which need not be finished. The
/// cases of a `plural` or `select` are text again, and may have holes of their own.
std::vector<std::pair<std::size_t, std::size_t>> code_in_text(std::string_view text);

}  // namespace gsg::compiler::naming
