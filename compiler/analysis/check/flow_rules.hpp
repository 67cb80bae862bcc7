#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Works out which nodes can wait, and reports steps that would not do what they seem to.
void check_flow_rules(Checker& checker);

}  // namespace gsg::compiler::checking
