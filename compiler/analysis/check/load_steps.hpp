#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// An OnLoad fires whether or not its graph is running. In a container or a used graph, which share
/// their cursors with others, it must therefore finish at once and keep to its own steps.
void check_load_steps(Checker& checker);

}  // namespace gsg::compiler::checking
