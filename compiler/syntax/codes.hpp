#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::read::codes {

inline constexpr Code not_utf8{100};
inline constexpr Code file_too_large{101};
inline constexpr Code nested_too_deep{102};
inline constexpr Code aliases_too_large{103};
inline constexpr Code yaml_syntax{104};
inline constexpr Code json_syntax{105};
inline constexpr Code unclosed{106};
inline constexpr Code needs_quotes{107};
inline constexpr Code tag{108};
inline constexpr Code cut_by_comment{109};
inline constexpr Code tab_indentation{110};
inline constexpr Code repeated_key{111};
inline constexpr Code second_document{112};
inline constexpr Code bad_alias{113};
inline constexpr Code wrong_shape{114};
inline constexpr Code unknown_key{115};

}  // namespace gsg::compiler::read::codes
