#pragma once

#include "compiler/analysis/check/waits.hpp"

namespace gsg::compiler::checking {

/// Warns of what is allowed in a handler, a Selector or steps that overlap, but is hardly ever
/// meant.
void warn_of_pitfalls(Checker& checker, const Waits& waits);

}  // namespace gsg::compiler::checking
