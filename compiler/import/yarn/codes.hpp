#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::yarn::codes {

inline constexpr Code bad_syntax{340};
inline constexpr Code bad_node{341};
inline constexpr Code bad_declaration{342};
inline constexpr Code wrong_type{343};
inline constexpr Code bad_line_id{344};
inline constexpr Code untranslatable{345};
inline constexpr Code bad_project{346};
inline constexpr Code bad_markup{347, Severity::Warning};
inline constexpr Code unknown_node{348, Severity::Warning};

}  // namespace gsg::compiler::import::yarn::codes
