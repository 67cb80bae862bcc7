#pragma once

#include <cstddef>

namespace gsg::testing {

/// How often this thread has called `operator new`.
std::size_t allocation_count();

}  // namespace gsg::testing
