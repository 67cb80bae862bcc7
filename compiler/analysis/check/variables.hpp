#pragma once

// Variables and constants: those of the system, those of each file, and the values that a graph or
// a variant gives to those that it did not declare.

#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

void add_system_variables(Checker& checker);

/// Reads every blueprint's `inputs`, `variables` and `constants`, and then its variants.
void read_blueprint_variables(Checker& checker);

/// Adds a unit's own copy of its blueprint's `variables`, and names its constants and functions.
void add_unit_variables(Checker& checker, Unit& unit);
/// Adds a variable for each of its blueprint's `inputs`, and gives them in order.
std::vector<VariableId> add_input_variables(Checker& checker, Unit& unit);

}  // namespace gsg::compiler::checking
