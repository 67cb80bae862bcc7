#pragma once

#include "compiler/import/yarn/scanner.hpp"
#include "compiler/import/yarn/story.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::yarn {

/// Reads a line, an option or a command, with its hashtags and comment but not its body. More may
/// follow a command on the same line. Throws a SyntaxError.
Statement read_statement(Scanner& scanner, Story& story, Diagnostics& diagnostics);

/// Reads what follows the word `once`, which is nothing or `if` and a test.
Condition read_once(Scanner& scanner, Story& story);

}  // namespace gsg::compiler::import::yarn
