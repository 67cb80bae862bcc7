#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::scxml::codes {

inline constexpr Code malformed_xml{330};
inline constexpr Code invalid_chart{331};
inline constexpr Code untranslatable{332};
inline constexpr Code untranslatable_expression{333};
inline constexpr Code unknown_id{334};
inline constexpr Code ignored_markup{335, Severity::Warning};

}  // namespace gsg::compiler::import::scxml::codes
