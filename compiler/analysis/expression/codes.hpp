#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::expression::codes {

inline constexpr Code syntax{200};
inline constexpr Code too_deep{201};
inline constexpr Code unknown_name{202};
inline constexpr Code unknown_function{203};
inline constexpr Code argument_count{204};
inline constexpr Code argument_types{205};
inline constexpr Code wrong_type{206};
inline constexpr Code lossy_conversion{207};
inline constexpr Code lossy_connection{208, Severity::Warning};
inline constexpr Code unknown_component{209};
inline constexpr Code ambiguous_text{210};
inline constexpr Code function_not_allowed{211};
inline constexpr Code not_assignable{212};
inline constexpr Code endless_formula{213};
inline constexpr Code not_callable{214};
inline constexpr Code ambiguous_name{215};
inline constexpr Code hole_in_string{216, Severity::Warning};
inline constexpr Code too_large_for_int{217};
inline constexpr Code does_not_fit{218};
inline constexpr Code call_has_effects{219};
inline constexpr Code call_changes_nothing{220, Severity::Warning};
inline constexpr Code too_long_to_share{221};
inline constexpr Code bad_choice{222};
inline constexpr Code missing_plural_case{223, Severity::Warning};
inline constexpr Code unused_plural_case{224, Severity::Warning};
inline constexpr Code unknown_language{225, Severity::Warning};

}  // namespace gsg::compiler::expression::codes
