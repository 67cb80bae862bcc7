#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::emitting {

inline constexpr Code instance_too_large{260};
inline constexpr Code constants_too_large{261};

}  // namespace gsg::compiler::emitting
