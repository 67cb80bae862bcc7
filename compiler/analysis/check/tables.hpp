#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Reads the `data` of every file into the system's tables. Where a used file has a row of the
/// same name as its user, the user's counts.
void read_tables(Checker& checker);

}  // namespace gsg::compiler::checking
