#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::translating::codes {

inline constexpr Code missing_translation{70};
inline constexpr Code unknown_text_key{71};
inline constexpr Code translation_too_long{73};
inline constexpr Code stale_translation{74};
inline constexpr Code untranslated_value{75, Severity::Warning};
inline constexpr Code bad_xliff{76};
inline constexpr Code left_untagged{77, Severity::Warning};

}  // namespace gsg::compiler::translating::codes
