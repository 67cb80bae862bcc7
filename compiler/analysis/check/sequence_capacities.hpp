#pragma once

#include <cstdint>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Raises each capacity of a variable or event field that the author didn't write, to fit all that
/// the program stores there. One that is built from its own value gets room for what one start,
/// event or tick can add to its default. Expressions get capacities to match, but not nodes'
/// outputs.
///
/// The instance may grow by `spare_bytes`, from which this takes what it uses. What doesn't
/// fit in that keeps its capacity. Says whether any list can hold more items than before.
bool raise_sequence_capacities(Checker& checker, std::uint64_t& spare_bytes);

}  // namespace gsg::compiler::checking
