#pragma once

// The functions that every Yarn script has.

#include <string_view>

#include "compiler/import/yarn/declarations.hpp"

namespace gsg::compiler::import::yarn {

struct BuiltIn {
  std::string_view name;
  /// A letter for each parameter: `n` for a number, `s` for a string and `*` for any value.
  std::string_view parameters;
  YarnType result;
  /// Its translation, of `$a` and `$b`. It is empty if that depends on their types or values.
  std::string_view pattern;
};

/// Null if there is none of that name.
const BuiltIn* find_built_in(std::string_view name);

/// YAML that maps names to the functions which translated expressions call.
std::string_view supporting_functions();

}  // namespace gsg::compiler::import::yarn
