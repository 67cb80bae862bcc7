#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::linting::codes {

inline constexpr Code unreachable_node{360, Severity::Warning};
inline constexpr Code unreachable_state{361, Severity::Warning};
inline constexpr Code unused_variable{362, Severity::Warning};
inline constexpr Code unheard_event{363, Severity::Warning};
inline constexpr Code shadowed_transition{364, Severity::Warning};
inline constexpr Code done_in_any{365, Severity::Warning};
inline constexpr Code wrapped_constant{366, Severity::Warning};

}  // namespace gsg::compiler::linting::codes
