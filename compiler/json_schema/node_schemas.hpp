#pragma once

#include "compiler/model/system.hpp"
#include "gsg/catalogue.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::json_schema {

/// Adds what graph.yaml refers to and doesn't define, since it depends on the system.
void define_node_types(const Catalogue& catalogue, const System& system, Tree& definitions);

/// A schema that takes only these words.
Tree one_of_words(const std::vector<std::string>& words);

}  // namespace gsg::compiler::json_schema
