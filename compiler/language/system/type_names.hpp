#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler {

/// Finds `float`, `list<vec3>`, `map<string, int>`, `key<performers>` or a declared type. All get
/// the default capacities. Under `precision: double`, `float` is Double and vectors are wide.
std::optional<Type> find_type(std::string_view name, const System& system);

/// Those that are one word.
std::vector<std::string_view> built_in_types();

/// The `T` of `list<map<int, T>>`, and so on. Any other name gives itself.
std::string_view innermost_type_name(std::string_view name);

/// As `find_type`, and reports what is wrong with the name.
std::optional<Type> read_type(const Tree& name, const System& system, Diagnostics& diagnostics);

/// The name by which an author of this system knows the type, without its capacities.
std::string type_name(const Type& type, const System& system);

}  // namespace gsg::compiler
