#pragma once

// Finding the states that `to`, `initial` and `in_state` name.

#include <string_view>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// The layer that a graph's own `states` make.
inline constexpr std::string_view only_layer = "Main";

std::string_view last_name(std::string_view path);

/// Looks a name or a relative path up among the siblings of the state at `place`, then outward,
/// then among its children, which come first in `any`; or else takes it as a whole path. Its state
/// is `none` after a report.
Target find_target(Checker& checker, const Place& place, std::string_view name, Span span);

/// A transition's `to`, which is one name or a list. It leaves out what it reports.
std::vector<Target> read_targets(Checker& checker, const Place& place, const Tree& written);
/// The same for the value of `key`, whose names are paths within the state at `place`.
std::vector<Target> read_targets_within(Checker& checker, const Place& place, const Tree& written,
                                        std::string_view key);

}  // namespace gsg::compiler::checking
