#pragma once

// ECMAScript's operators, spelled in our own expressions.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/kit/expressions.hpp"

namespace gsg::compiler::import::scxml {

/// `Truth` is what `&&` or `||` gives for other values than booleans: it can only be tested.
enum class ScriptType : std::uint8_t { Boolean, Number, String, Truth };

/// An ECMAScript value, as the expression of ours that computes it.
struct ScriptValue : ExpressionText {
  ScriptType type = ScriptType::Number;
  bool is_literal = false;
  /// Our language reads the text as an int. Arithmetic on two ints would wrap, so one of them must
  /// first become a float.
  bool is_whole = false;
  /// It is the word `undefined`, which is a number that is `nan`.
  bool is_undefined = false;
  /// Our expression for whether it is undefined, or empty if it never is. While it is, `text` gives
  /// `nan`, an empty string or false.
  std::string undefined_when;
  /// A string literal's content.
  std::string content;
  /// For strings joined by `+`, the same result as text with holes, which reads better in a `Log`.
  std::optional<std::string> message;
};

/// Thrown for what has no translation.
struct Refusal {
  std::string message;
};

/// Throws a Refusal if the value's type is `Truth`.
void refuse_truth(const ScriptValue& value);

/// What stands for `undefined` in a variable of that type.
ScriptValue blank_value(ScriptType type);
ScriptValue boolean_literal(bool value);
ScriptValue number_literal(double value);
ScriptValue string_literal(std::string content);

/// Whether ECMAScript takes the value for true.
ScriptValue truth_of(ScriptValue value);
/// The value as text with holes.
std::string message_of(ScriptValue value);

ScriptValue apply_prefix(std::string_view operation, ScriptValue operand);
ScriptValue apply_infix(std::string_view operation, ScriptValue left, ScriptValue right);
ScriptValue choose(ScriptValue condition, ScriptValue if_true, ScriptValue if_false);
/// A function of `Math`.
ScriptValue call_math(const std::string& name, std::vector<ScriptValue> arguments);

}  // namespace gsg::compiler::import::scxml
