#pragma once

// Markers in a line, such as `[wave]hello[/wave]`. They are taken out after the line is translated,
// so a translator can move them, and the host gets plain text with the range of each attribute.

#include <vector>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/expression/scope.hpp"

namespace gsg::compiler::checking {

/// Whether the graph has `markup: true`, and some input of these takes that one's attributes.
bool reads_markup(Checker& checker, const Unit& unit, const PortGroup& ports,
                  std::string_view text);

/// As `read_wording`, without the markers. It notes the attributes in `Checker::markup`.
ExpressionId read_marked_wording(Checker& checker, const Tree& original, const Tree* translated,
                                 expression::Scope& scope);

}  // namespace gsg::compiler::checking
