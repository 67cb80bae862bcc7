#pragma once

// Keys whose values are fixed as they are written: names, flags, counts and choices. Each function
// takes the value, or null if the key is left out, and reports one that is wrong.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::checking {

/// Empty if it is left out or wrong. The name points into the tree.
std::string_view read_name(const Tree* value, std::string_view key, Diagnostics& diagnostics);
bool read_flag(const Tree* value, std::string_view key, Diagnostics& diagnostics);
std::optional<std::int64_t> read_whole_number(const Tree* value, std::string_view key,
                                              std::int64_t least, std::int64_t most,
                                              Diagnostics& diagnostics);
/// Empty if it is left out or wrong.
std::string_view read_choice(const Tree* value, std::string_view key,
                             const std::vector<std::string_view>& choices,
                             Diagnostics& diagnostics);

/// The entries of a mapping other than `doc` and `editor`.
std::vector<const Entry*> named_entries(const Tree* mapping, std::string_view what,
                                        Diagnostics& diagnostics);
/// Null if the mapping has no such key.
const Entry* find_entry(const Tree& mapping, std::string_view key);

/// Suggests the nearest candidate, or else lists a few of them as "; it has 'a' and 'b'".
std::string suggest_or_list(std::string_view written,
                            const std::vector<std::string_view>& candidates);

}  // namespace gsg::compiler::checking
