#pragma once

#include "compiler/syntax/input.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::read {

/// Throws a Problem if it can't reach the end.
Tree parse_yaml(const Input& input);

}  // namespace gsg::compiler::read
