#pragma once

// The functions in which ECMAScript differs from our own, as formula nodes of a chart's system.

#include "gsg/tree.hpp"

namespace gsg::compiler::import::scxml {

/// The system's `nodes`: each formula that an expression in the graph calls.
Tree formulas_called_in(const Tree& graph);

}  // namespace gsg::compiler::import::scxml
