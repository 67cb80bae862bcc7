#include "compiler/import/scxml/values.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace gsg::compiler::import::scxml {
namespace {

/// The condition of `a ? b : c` is written twice if a result may be undefined, so nesting those
/// doubles the length with each.
constexpr std::size_t longest_repeated_condition = 100'000;

struct MathMember {
  std::string_view name;
  std::size_t arguments = 1;
  /// Empty if our function of the same name gives the same results.
  std::string_view formula;
};

constexpr auto math_members = std::to_array<MathMember>({{"abs"},
                                                         {"sign"},
                                                         {"floor"},
                                                         {"ceil"},
                                                         {"trunc"},
                                                         {"round", 1, "EcmaRound"},
                                                         {"sqrt"},
                                                         {"exp"},
                                                         {"log"},
                                                         {"sin"},
                                                         {"cos"},
                                                         {"tan"},
                                                         {"asin"},
                                                         {"acos"},
                                                         {"atan"},
                                                         {"atan2", 2},
                                                         {"min", 2, "EcmaMin"},
                                                         {"max", 2, "EcmaMax"},
                                                         {"pow", 2, "EcmaPow"}});

ScriptValue literal_of(ScriptType type, std::string text) {
  return {{std::move(text)}, type, /*is_literal=*/true};
}

/// Gives `instead` while the value is undefined, and otherwise `defined`.
ScriptValue unless_undefined(const std::string& undefined_when, const std::string& instead,
                             ScriptValue defined) {
  if (undefined_when.empty()) {
    return defined;
  }
  return {call_of("select", {undefined_when, instead, defined.text}), defined.type};
}

ScriptValue number_of(ScriptValue value) {
  refuse_truth(value);
  if (value.type == ScriptType::String) {
    throw Refusal{"a string can't be used as a number here"};
  }
  if (value.type == ScriptType::Boolean) {
    return unless_undefined(value.undefined_when, "nan", {call_of("float", {value.text})});
  }
  value.is_undefined = false;
  value.undefined_when.clear();
  return value;
}

ScriptValue float_of(ScriptValue value) {
  if (!value.is_whole) {
    return number_of(std::move(value));
  }
  return {value.is_literal ? ExpressionText{value.text + ".0", value.tightness}
                           : call_of("float", {value.text})};
}

ScriptValue string_of(ScriptValue value) {
  refuse_truth(value);
  const std::string undefined_when = std::exchange(value.undefined_when, "");
  if (value.type != ScriptType::String) {
    const bool is_real = value.type == ScriptType::Number && !value.is_whole;
    value = {call_of(is_real ? "EcmaText" : "string", {value.text}), ScriptType::String};
  }
  return unless_undefined(undefined_when, "'undefined'", std::move(value));
}

ScriptValue negation_of(ScriptValue truth) {
  return {prefix("not", std::move(truth)), ScriptType::Boolean};
}

ScriptValue is_undefined(const ScriptValue& value) {
  refuse_truth(value);
  return value.undefined_when.empty()
             ? boolean_literal(false)
             : ScriptValue{{value.undefined_when, Tightness::And}, ScriptType::Boolean};
}

/// Gives our expression for whether `test ? if_true : if_false` is undefined.
std::string undefined_in_choice(const std::string& test, const ScriptValue& if_true,
                                const ScriptValue& if_false) {
  std::string when =
      call_of("select", {test, is_undefined(if_true).text, is_undefined(if_false).text}).text;
  if (when.size() > longest_repeated_condition) {
    throw Refusal{"this is too long; assign a part of it to a <data> first"};
  }
  return when;
}

/// `&&` and `||` give one of their operands, which may be undefined.
ScriptValue apply_logical(bool is_and, ScriptValue left, ScriptValue right) {
  const bool is_boolean = left.type == ScriptType::Boolean && right.type == ScriptType::Boolean;
  std::string undefined_when;
  if (is_boolean && (!right.undefined_when.empty() || (is_and && !left.undefined_when.empty()))) {
    undefined_when = is_and ? undefined_in_choice(left.text, right, left)
                            : undefined_in_choice(left.text, boolean_literal(true), right);
  }
  ScriptValue result{
      infix(truth_of(std::move(left)), is_and ? "and" : "or", truth_of(std::move(right))),
      is_boolean ? ScriptType::Boolean : ScriptType::Truth};
  result.undefined_when = std::move(undefined_when);
  return result;
}

/// Compares two values as if neither were undefined.
ScriptValue compare_defined(std::string_view operation, ScriptValue left, ScriptValue right) {
  left.undefined_when.clear();
  right.undefined_when.clear();
  if (left.type != right.type) {
    if (operation.size() == 3) {
      return boolean_literal(operation.front() == '!');
    }
    left = number_of(std::move(left));
    right = number_of(std::move(right));
  }
  return {infix(std::move(left), operation.substr(0, 2), std::move(right)), ScriptType::Boolean};
}

/// `undefined` equals itself, and nothing else.
ScriptValue compare_for_equality(std::string_view operation, ScriptValue left, ScriptValue right) {
  const auto as_asked = [&](const ScriptValue& equal) {
    return operation.front() == '=' ? equal : negation_of(equal);
  };
  refuse_truth(left);
  refuse_truth(right);
  if (left.is_undefined || right.is_undefined) {
    return as_asked(is_undefined(left.is_undefined ? right : left));
  }
  const std::string if_left = as_asked(is_undefined(right)).text;
  const std::string if_only_right = operation.front() == '=' ? "false" : "true";
  const std::string left_undefined = left.undefined_when;
  const std::string right_undefined = right.undefined_when;
  ScriptValue compared = compare_defined(operation, std::move(left), std::move(right));
  compared = unless_undefined(right_undefined, if_only_right, std::move(compared));
  return unless_undefined(left_undefined, if_left, std::move(compared));
}

/// If the only string operand of `+` is undefined, ECMAScript adds numbers and gives NaN. One
/// expression of ours can't have both types, so one side must always be a string.
void refuse_sum_of_undefined(const ScriptValue& left, const ScriptValue& right) {
  const auto is_always_string = [](const ScriptValue& value) {
    return value.type == ScriptType::String && value.undefined_when.empty();
  };
  if (!is_always_string(left) && !is_always_string(right)) {
    throw Refusal{
        "this would add numbers while its string is undefined; give that <data> an 'expr', or "
        "begin with '' +"};
  }
}

ScriptValue concatenate(ScriptValue left, ScriptValue right) {
  refuse_sum_of_undefined(left, right);
  if (left.is_literal && right.is_literal && left.type == right.type) {
    return string_literal(left.content + right.content);
  }
  std::string message = left.message ? std::move(*left.message) : message_of(left);
  message += message_of(right);
  ScriptValue joined{infix(string_of(std::move(left)), "+", string_of(std::move(right))),
                     ScriptType::String};
  joined.message = std::move(message);
  return joined;
}

ScriptValue calculate(std::string_view operation, ScriptValue left, ScriptValue right) {
  left = right.is_whole ? float_of(std::move(left)) : number_of(std::move(left));
  right = number_of(std::move(right));
  return {operation == "%" ? call_of("EcmaRemainder", {left.text, right.text})
                           : infix(std::move(left), operation, std::move(right))};
}

}  // namespace

void refuse_truth(const ScriptValue& value) {
  if (value.type == ScriptType::Truth) {
    throw Refusal{"'&&' and '||' only give a value for booleans here; use 'a ? b : c'"};
  }
}

ScriptValue blank_value(ScriptType type) {
  if (type == ScriptType::Number) {
    return literal_of(ScriptType::Number, "nan");
  }
  return type == ScriptType::String ? string_literal("") : boolean_literal(false);
}

ScriptValue boolean_literal(bool value) {
  return literal_of(ScriptType::Boolean, value ? "true" : "false");
}

ScriptValue number_literal(double value) {
  const bool is_whole =
      value == std::trunc(value) && value <= std::numeric_limits<std::int32_t>::max();
  ScriptValue number =
      literal_of(ScriptType::Number,
                 is_whole ? std::to_string(static_cast<int>(value)) : float_literal(value));
  number.is_whole = is_whole;
  return number;
}

ScriptValue string_literal(std::string content) {
  ScriptValue string = literal_of(ScriptType::String, string_in_expression(content));
  string.content = std::move(content);
  return string;
}

ScriptValue truth_of(ScriptValue value) {
  if (value.type == ScriptType::String) {
    return compare_defined("!=", std::move(value), string_literal(""));
  }
  if (value.type == ScriptType::Number) {
    // Unlike `!= 0`, this is false for `nan`.
    return {infix(call_of("abs", {value.text}), ">", {"0"}), ScriptType::Boolean};
  }
  return {{std::move(value.text), value.tightness}, ScriptType::Boolean};
}

std::string message_of(ScriptValue value) {
  refuse_truth(value);
  if (value.type == ScriptType::String && value.is_literal) {
    return without_holes(value.content);
  }
  if (value.message) {
    return std::move(*value.message);
  }
  const bool shows_alike =
      value.undefined_when.empty() && (value.type != ScriptType::Number || value.is_whole);
  return "{" + (shows_alike ? value.text : string_of(value).text) + "}";
}

ScriptValue apply_prefix(std::string_view operation, ScriptValue operand) {
  if (operation == "!") {
    return negation_of(truth_of(std::move(operand)));
  }
  if (operation == "typeof") {
    const char* name = operand.type == ScriptType::Number   ? "number"
                       : operand.type == ScriptType::String ? "string"
                                                            : "boolean";
    refuse_truth(operand);
    return unless_undefined(operand.undefined_when, "'undefined'", string_literal(name));
  }
  ScriptValue number = number_of(std::move(operand));
  if (operation == "+") {
    return number;
  }
  const bool is_literal = number.is_literal && number.tightness == Tightness::Atom;
  // An int has no negative zero, so whatever may be zero is negated as a float.
  if (!number.is_literal || number.text == "0") {
    number = float_of(std::move(number));
  }
  return {prefix("-", number), ScriptType::Number, is_literal, number.is_whole};
}

ScriptValue apply_infix(std::string_view operation, ScriptValue left, ScriptValue right) {
  if (operation == "&&" || operation == "||") {
    return apply_logical(operation == "&&", std::move(left), std::move(right));
  }
  if (operation.front() == '=' || operation.front() == '!') {
    return compare_for_equality(operation, std::move(left), std::move(right));
  }
  if (operation.front() == '<' || operation.front() == '>') {
    return {infix(number_of(std::move(left)), operation, number_of(std::move(right))),
            ScriptType::Boolean};
  }
  if (operation == "+" && (left.type == ScriptType::String || right.type == ScriptType::String)) {
    return concatenate(std::move(left), std::move(right));
  }
  return calculate(operation, std::move(left), std::move(right));
}

ScriptValue choose(ScriptValue condition, ScriptValue if_true, ScriptValue if_false) {
  if (if_true.type != if_false.type) {
    throw Refusal{"both results of 'a ? b : c' must be of one type here"};
  }
  const std::string test = truth_of(std::move(condition)).text;
  ScriptValue chosen{call_of("select", {test, if_true.text, if_false.text}), if_true.type};
  chosen.is_whole = if_true.is_whole && if_false.is_whole;
  if (!if_true.undefined_when.empty() || !if_false.undefined_when.empty()) {
    chosen.undefined_when = undefined_in_choice(test, if_true, if_false);
  }
  return chosen;
}

ScriptValue call_math(const std::string& name, std::vector<ScriptValue> arguments) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (ScriptValue& argument : arguments) {
    texts.push_back(float_of(std::move(argument)).text);
  }
  for (const MathMember& member : math_members) {
    if (member.name == name && member.arguments == arguments.size()) {
      return {call_of(member.formula.empty() ? member.name : member.formula, texts)};
    }
  }
  throw Refusal{fmt::format("Math.{} with {} arguments is not supported", name, arguments.size())};
}

}  // namespace gsg::compiler::import::scxml
