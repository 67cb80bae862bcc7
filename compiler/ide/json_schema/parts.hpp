#pragma once

// The small pieces of which JSON Schemas are made.

#include <string>
#include <string_view>
#include <vector>

#include "gsg/keys.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::json_schema {

Tree text_of(std::string_view text);
Tree texts_of(const std::vector<std::string>& texts);
/// The schema that accepts everything, or nothing.
Tree flag_of(bool flag);
Tree object_of(std::string key, Tree value);
Tree one_of_words(const std::vector<std::string>& words);
Tree reference_to(std::string_view definition);
/// Accepts what any of the choices does, and has a description for an editor to show.
Tree described(std::string_view doc, std::vector<Tree> choices);

/// Adds the keys of a mapping to a schema's `properties`, except those that it has already.
void add_keys(Tree& properties, Mapping mapping);

}  // namespace gsg::compiler::json_schema
