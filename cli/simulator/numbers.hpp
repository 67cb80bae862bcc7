#pragma once

// Numbers as options and scenarios write them. Each gives nothing unless all the text is one.

#include <cstdint>
#include <optional>
#include <string_view>

namespace gsg::cli {

/// Decimal digits, where leading zeros change nothing.
std::optional<std::uint64_t> parse_count(std::string_view text);
/// A number or a fraction such as `1/60`, finite and not negative.
std::optional<double> parse_seconds(std::string_view text);

}  // namespace gsg::cli
