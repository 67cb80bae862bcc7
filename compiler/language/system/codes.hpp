#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::descriptor::codes {

inline constexpr Code unknown_system{140};
inline constexpr Code system_cycle{141};
inline constexpr Code missing_key{142};
inline constexpr Code unknown_word{143};
inline constexpr Code declared_twice{144};
inline constexpr Code reserved_name{145};
inline constexpr Code conflicting_keys{146};
inline constexpr Code unknown_type{147};
inline constexpr Code bad_literal{148};
inline constexpr Code out_of_range{149};
inline constexpr Code over_capacity{150};
inline constexpr Code untyped_variable{151};
inline constexpr Code port_name{152, Severity::Warning};
inline constexpr Code type_as_value{153, Severity::Warning};
inline constexpr Code type_inside_itself{154};
inline constexpr Code type_too_large{155};
inline constexpr Code unreadable_rows{156};
inline constexpr Code unknown_table{9};

}  // namespace gsg::compiler::descriptor::codes
