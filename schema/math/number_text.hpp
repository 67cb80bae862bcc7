#pragma once

#include <cstddef>

namespace gsg::schema::math {

/// No number's text is longer than this.
inline constexpr std::size_t max_number_text = 32;

/// Writes the shortest text that reads back as `value`, with no trailing ".0" and no terminator,
/// and returns its length. Gives "inf", "-inf" and "nan" for those.
std::size_t write_number(float value, char* out);
std::size_t write_number(double value, char* out);

/// The least digits before the point, padded with zeros, and exactly how many follow it. Each is
/// clamped to between 0 and 20.
struct FixedForm {
  int digits = 0;
  int decimals = 0;
};

inline constexpr std::size_t max_fixed_text = 48;

/// Rounds the digits that `write_number` gives, with a half going away from zero, so that 1.005 is
/// "1.01" although the float is a little less. A number from 1e21 up is written as it is there.
std::size_t write_fixed(float value, FixedForm form, char* out);
std::size_t write_fixed(double value, FixedForm form, char* out);

}  // namespace gsg::schema::math
