#pragma once

#include <cstdint>

#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::read {

/// Reports a file that is too large or is not UTF-8 text, and says whether it is right.
bool expect_plain_text(const Sources& sources, std::uint32_t file, Diagnostics& diagnostics);

}  // namespace gsg::compiler::read
