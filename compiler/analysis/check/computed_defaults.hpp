#pragma once

// Defaults and constants that are written in terms of constants, as in `hp: max_hp / 2`.

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Computes those of the system and of every blueprint, from the constants as they now are. The
/// first call gives a type to each that has none.
void compute_defaults(Checker& checker);

}  // namespace gsg::compiler::checking
