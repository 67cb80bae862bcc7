#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::cli::codes {

using compiler::Code;

inline constexpr Code unknown_step{270};
inline constexpr Code unknown_scenario_name{271};
inline constexpr Code wrong_scenario_value{272};
inline constexpr Code incomplete_scenario{273};
inline constexpr Code step_refused{274};
inline constexpr Code expectation_failed{275};
inline constexpr Code unexpected_fault{276};
inline constexpr Code save_refused{277};
inline constexpr Code unused_stub{278, compiler::Severity::Warning};
inline constexpr Code no_stub_matches{279};
inline constexpr Code world_refused{281};
inline constexpr Code unexpected_world_error{282};
inline constexpr Code left_untranslated{283, compiler::Severity::Warning};
inline constexpr Code needs_source{285};
inline constexpr Code bad_bytecode{292};
inline constexpr Code no_native_code{297};

}  // namespace gsg::cli::codes
