#pragma once

// The codes that tools built on the compiler report too. Each stage has its own list of the rest.

#include "gsg/diagnostics.hpp"

namespace gsg::compiler {

inline constexpr Code unreadable_file{290};

}  // namespace gsg::compiler
