#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::gltf::codes {

inline constexpr Code bad_container{300};
inline constexpr Code no_behaviour{301};
inline constexpr Code malformed{302};
inline constexpr Code unknown_operation{303};
inline constexpr Code unknown_extension{304};
inline constexpr Code bad_socket{305};
inline constexpr Code cycle{306};
inline constexpr Code bad_pointer{307};
inline constexpr Code not_translated{308, Severity::Warning};
inline constexpr Code tolerated{309, Severity::Warning};

}  // namespace gsg::compiler::import::gltf::codes
