#pragma once

// The author's functions. Each is declared and typed when it is first called, since its caller
// needs the type of its result. One of the system's that a graph never calls costs that graph
// nothing.

#include <string_view>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Makes the functions under a unit's `functions` known by name.
void name_functions(Checker& checker, Unit& unit);
void name_system_functions(Checker& checker);

/// The units whose functions can be called from this one, nearest first.
std::vector<const Unit*> units_in_sight(const Analysis& analysis, const Unit& unit);
/// The function that a name means in that unit, or null.
FunctionDraft* find_function(Checker& checker, const Unit& unit, std::string_view name);
std::vector<std::string_view> function_names_in(Checker& checker, const Unit& unit);

/// Defines it unless that is done. False if it has a mistake, or if this call closes a cycle.
bool define_function(Checker& checker, FunctionDraft& function, Span call);
/// Defines the functions that nothing has called, so that their mistakes are found too.
void define_remaining_functions(Checker& checker, bool includes_the_system);

}  // namespace gsg::compiler::checking
