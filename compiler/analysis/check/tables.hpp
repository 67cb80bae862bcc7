#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Reads the `data` of every file into the system's tables. Where a used file has a row of the
/// same name as its user, the user's counts.
void read_tables(Checker& checker);

/// Reads a cell for an expression in `node`. Its holes see the names at the top of the file.
ExpressionId read_cell_with_holes(Checker& checker, CellWithHoles& cell, NodeId node);

/// Finds the mistakes in the holes of the cells that no expression has read.
void check_cells_with_holes(Checker& checker);

}  // namespace gsg::compiler::checking
