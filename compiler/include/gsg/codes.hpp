#pragma once

// The codes that tools built on the compiler report too. Each stage has its own list of the rest.

#include "gsg/diagnostics.hpp"

namespace gsg::compiler {

/// It has no place, since the mistake is in what the tool asked for.
inline constexpr Code nothing_to_isolate{280};
inline constexpr Code unreadable_file{290};

}  // namespace gsg::compiler
