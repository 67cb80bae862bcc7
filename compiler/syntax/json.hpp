#pragma once

#include <string>

#include "compiler/syntax/input.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::read {

/// Whether a file of that name is read as JSON.
bool names_json(const std::string& path);

/// Throws a Problem if it can't reach the end.
Tree parse_json(const Input& input);

}  // namespace gsg::compiler::read
