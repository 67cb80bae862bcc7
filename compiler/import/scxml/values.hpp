#pragma once

// ECMAScript's operators, spelled in our own expressions.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gsg::compiler::import::scxml {

/// `Truth` is what `&&` or `||` gives for other values than booleans: it can only be tested.
enum class ValueType : std::uint8_t { Boolean, Number, String, Truth };

/// How tightly the outermost operator of our expression binds.
enum class Binding : std::uint8_t { Or, And, Not, Comparison, Sum, Product, Negation, Atom };

struct Value {
  ValueType type = ValueType::Number;
  std::string text;
  Binding binding = Binding::Atom;
  bool is_literal = false;
  /// Our language takes it for an int, so arithmetic with another such would wrap.
  bool is_whole = false;
  /// It is the word `undefined`, which is a number that is `nan`.
  bool is_undefined = false;
  /// Our expression for whether it is undefined, or empty if it never is. While it is, `text` gives
  /// `nan`, an empty string or false.
  std::string undefined_when;
  /// A string literal's content.
  std::string content;
  /// A joined string, as text with holes.
  std::optional<std::string> message;
};

/// Thrown for what has no translation.
struct Refusal {
  std::string message;
};

/// Throws for a value that can only be tested.
void refuse_truth(const Value& value);

/// What stands for `undefined` in a variable of that type.
Value blank_value(ValueType type);
Value boolean_literal(bool value);
Value number_literal(double value);
Value string_literal(std::string content);

/// Whether ECMAScript takes the value for true.
Value truth_of(Value value);
/// The value as text with holes.
std::string message_of(Value value);

Value apply_prefix(std::string_view operation, Value operand);
Value apply_infix(std::string_view operation, Value left, Value right);
Value choose(Value condition, Value if_true, Value if_false);
/// A function of `Math`.
Value call_math(const std::string& name, std::vector<Value> arguments);

}  // namespace gsg::compiler::import::scxml
