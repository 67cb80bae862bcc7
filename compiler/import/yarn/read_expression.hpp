#pragma once

#include <vector>

#include "compiler/import/yarn/scanner.hpp"
#include "compiler/import/yarn/story.hpp"

namespace gsg::compiler::import::yarn {

/// Reads as much as makes an expression, adds its terms and gives the last. Throws a SyntaxError.
TermId read_expression(Scanner& scanner, std::vector<Term>& terms);

/// Reads `$name`, and gives the name without the sign.
Written read_variable_name(Scanner& scanner);

/// Adds a term whose operands, if it has any, are the expressions just before it.
TermId add_term(std::vector<Term>& terms, Term term);

}  // namespace gsg::compiler::import::yarn
