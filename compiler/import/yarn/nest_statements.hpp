#pragma once

#include <vector>

#include "compiler/import/yarn/story.hpp"

namespace gsg::compiler::import::yarn {

/// Takes the statements of a node in a row, and puts each in the body that it belongs to: by
/// indentation for options and grouped lines, and by keywords for the rest. Throws a SyntaxError.
std::vector<Statement> nest_statements(std::vector<Statement> row);

}  // namespace gsg::compiler::import::yarn
