#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "compiler/import/scxml/values.hpp"

namespace gsg::compiler::import::scxml {

/// What the chart gives an expression. Each throws a Refusal for a name that it doesn't have.
struct ScriptNames {
  std::function<ScriptValue(const std::string&)> variable;
  std::function<ScriptValue(const std::string&)> in_state;
  /// The null data model writes `In(id)`, with no quotes.
  bool takes_bare_ids = false;
};

/// Translates an ECMAScript expression of numbers, strings and booleans, or throws a Refusal.
ScriptValue translate_expression(std::string_view source, const ScriptNames& names);

}  // namespace gsg::compiler::import::scxml
