#pragma once

#include "compiler/analysis/check/waits.hpp"

namespace gsg::compiler::checking {

/// Reports each OnEvent and Spawn that must say what a second start does, and doesn't.
void check_retriggers(Checker& checker, const Waits& waits);

}  // namespace gsg::compiler::checking
