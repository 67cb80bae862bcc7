#pragma once

#include <cstddef>

namespace gsg::schema::math {

/// No number's text is longer than this.
inline constexpr std::size_t max_number_text = 32;

/// Writes the shortest text that reads back as `value`, with no trailing ".0" and no terminator,
/// and returns its length. Gives "inf", "-inf" and "nan" for those.
std::size_t write_number(float value, char* out);
std::size_t write_number(double value, char* out);

}  // namespace gsg::schema::math
