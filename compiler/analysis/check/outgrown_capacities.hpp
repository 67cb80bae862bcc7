#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// An author writes a capacity with one language in mind. Where a translation that can come to be
/// kept there is longer, this lets it be raised as if none were written. Call it before inferring
/// capacities.
void release_outgrown_capacities(Checker& checker);

}  // namespace gsg::compiler::checking
