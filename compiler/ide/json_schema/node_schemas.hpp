#pragma once

#include "compiler/language/system.hpp"
#include "gsg/catalogue.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::json_schema {

/// Adds the definitions that depend on a system's node types, which values.yaml lists.
void define_node_types(const Catalogue& catalogue, const System& system, Tree& definitions);

}  // namespace gsg::compiler::json_schema
