#pragma once

// Defaults and constants that are written in terms of constants, as in `hp: max_hp / 2`.

#include "compiler/analysis/check/checker.hpp"
#include "compiler/language/system/declarations.hpp"

namespace gsg::compiler::checking {

/// Computes those of the system and of every blueprint, from the constants as they now are. The
/// first call gives a type to each that has none.
void compute_defaults(Checker& checker);
/// Gives a variable that has a formula its value, and its type if none was written.
void compute_default(Checker& checker, Unit& in_sight, Variable& variable);

ConstantNames constants_in_sight(const Checker& checker, const Blueprint& blueprint);

}  // namespace gsg::compiler::checking
