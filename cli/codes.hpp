#pragma once

#include "cli/simulator/codes.hpp"

namespace gsg::cli::codes {

inline constexpr Code cannot_write{291};
inline constexpr Code no_layout{296};
inline constexpr Code no_editor{298};

}  // namespace gsg::cli::codes
