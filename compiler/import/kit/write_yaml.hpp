#pragma once

#include <string>

#include "gsg/tree.hpp"

namespace gsg::compiler::import {

/// YAML for a person to go on editing, which reads back as the same mapping. The one difference is
/// that a plain scalar comes back `quoted` if YAML has no way to write it without quotes.
std::string write_yaml(const Tree& mapping);

}  // namespace gsg::compiler::import
