#include "compiler/import/scxml/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "compiler/import/trees.hpp"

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

std::string bound_as(Value value, Binding binding) {
  return value.binding < binding ? "(" + value.text + ")" : std::move(value.text);
}

Binding tighter_than(Binding binding) {
  return static_cast<Binding>(static_cast<int>(binding) + 1);
}

Value join_values(ValueType type, Value left, std::string_view operation, Value right,
                  Binding binding) {
  // Our comparisons don't chain.
  std::string text =
      bound_as(std::move(left), binding == Binding::Comparison ? Binding::Sum : binding);
  text += fmt::format(" {} {}", operation, bound_as(std::move(right), tighter_than(binding)));
  return {type, std::move(text), binding};
}

Value call_of(ValueType type, std::string_view function, std::string_view arguments) {
  return {type, fmt::format("{}({})", function, arguments)};
}

/// Gives `instead` while the value is undefined, and otherwise `defined`.
Value unless_undefined(const std::string& undefined_when, std::string_view instead, Value defined) {
  if (undefined_when.empty()) {
    return defined;
  }
  return call_of(defined.type, "select",
                 fmt::format("{}, {}, {}", undefined_when, instead, defined.text));
}

Value number_of(Value value) {
  refuse_truth(value);
  if (value.type == ValueType::String) {
    throw Refusal{"a string can't be used as a number here"};
  }
  if (value.type == ValueType::Boolean) {
    return unless_undefined(value.undefined_when, "nan",
                            call_of(ValueType::Number, "float", value.text));
  }
  value.is_undefined = false;
  value.undefined_when.clear();
  return value;
}

Value float_of(Value value) {
  if (!value.is_whole) {
    return number_of(std::move(value));
  }
  return value.is_literal ? Value{ValueType::Number, value.text + ".0", value.binding}
                          : call_of(ValueType::Number, "float", value.text);
}

Value string_of(Value value) {
  refuse_truth(value);
  const std::string undefined_when = std::exchange(value.undefined_when, "");
  if (value.type != ValueType::String) {
    const bool is_real = value.type == ValueType::Number && !value.is_whole;
    value = call_of(ValueType::String, is_real ? "EcmaText" : "string", value.text);
  }
  return unless_undefined(undefined_when, "'undefined'", std::move(value));
}

Value negation_of(Value truth) {
  return {ValueType::Boolean, "not " + bound_as(std::move(truth), Binding::Atom), Binding::Not};
}

Value is_undefined(const Value& value) {
  refuse_truth(value);
  return value.undefined_when.empty()
             ? boolean_literal(false)
             : Value{ValueType::Boolean, value.undefined_when, Binding::And};
}

/// When `test ? if_true : if_false` is undefined.
std::string undefined_in_choice(const std::string& test, const Value& if_true,
                                const Value& if_false) {
  std::string when = fmt::format("select({}, {}, {})", test, is_undefined(if_true).text,
                                 is_undefined(if_false).text);
  if (when.size() > longest_repeated_condition) {
    throw Refusal{"this is too long; assign a part of it to a <data> first"};
  }
  return when;
}

/// `&&` and `||` give one of their operands, which may be undefined.
Value apply_logical(bool is_and, Value left, Value right) {
  const bool is_boolean = left.type == ValueType::Boolean && right.type == ValueType::Boolean;
  std::string undefined_when;
  if (is_boolean && (!right.undefined_when.empty() || (is_and && !left.undefined_when.empty()))) {
    undefined_when = is_and ? undefined_in_choice(left.text, right, left)
                            : undefined_in_choice(left.text, boolean_literal(true), right);
  }
  Value result = join_values(is_boolean ? ValueType::Boolean : ValueType::Truth,
                             truth_of(std::move(left)), is_and ? "and" : "or",
                             truth_of(std::move(right)), is_and ? Binding::And : Binding::Or);
  result.undefined_when = std::move(undefined_when);
  return result;
}

/// Compares two values as if neither were undefined.
Value compare_defined(std::string_view operation, Value left, Value right) {
  left.undefined_when.clear();
  right.undefined_when.clear();
  if (left.type != right.type) {
    if (operation.size() == 3) {
      return boolean_literal(operation.front() == '!');
    }
    left = number_of(std::move(left));
    right = number_of(std::move(right));
  }
  return join_values(ValueType::Boolean, std::move(left), operation.substr(0, 2), std::move(right),
                     Binding::Comparison);
}

/// `undefined` equals itself, and nothing else.
Value compare_for_equality(std::string_view operation, Value left, Value right) {
  const auto as_asked = [&](const Value& equal) {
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
  Value compared = compare_defined(operation, std::move(left), std::move(right));
  compared = unless_undefined(right_undefined, if_only_right, std::move(compared));
  return unless_undefined(left_undefined, if_left, std::move(compared));
}

/// `+` adds, and gives NaN, if the only string that it is given is undefined.
void refuse_sum_of_undefined(const Value& left, const Value& right) {
  const auto is_always_string = [](const Value& value) {
    return value.type == ValueType::String && value.undefined_when.empty();
  };
  if (!is_always_string(left) && !is_always_string(right)) {
    throw Refusal{
        "this would add numbers while its string is undefined; give that <data> an 'expr', or "
        "begin with '' +"};
  }
}

Value concatenate(Value left, Value right) {
  refuse_sum_of_undefined(left, right);
  if (left.is_literal && right.is_literal && left.type == right.type) {
    return string_literal(left.content + right.content);
  }
  std::string message = left.message ? std::move(*left.message) : message_of(left);
  message += message_of(right);
  Value joined = join_values(ValueType::String, string_of(std::move(left)), "+",
                             string_of(std::move(right)), Binding::Sum);
  joined.message = std::move(message);
  return joined;
}

Value calculate(std::string_view operation, Value left, Value right) {
  left = right.is_whole ? float_of(std::move(left)) : number_of(std::move(left));
  right = number_of(std::move(right));
  if (operation != "%") {
    return join_values(ValueType::Number, std::move(left), operation, std::move(right),
                       operation == "+" || operation == "-" ? Binding::Sum : Binding::Product);
  }
  return call_of(ValueType::Number, "EcmaRemainder", left.text + ", " + right.text);
}

}  // namespace

void refuse_truth(const Value& value) {
  if (value.type == ValueType::Truth) {
    throw Refusal{"'&&' and '||' only give a value for booleans here; use 'a ? b : c'"};
  }
}

Value blank_value(ValueType type) {
  if (type == ValueType::Number) {
    return {.text = "nan", .is_literal = true};
  }
  return type == ValueType::String ? string_literal("") : boolean_literal(false);
}

Value boolean_literal(bool value) {
  return {.type = ValueType::Boolean, .text = value ? "true" : "false", .is_literal = true};
}

Value number_literal(double value) {
  const bool is_whole =
      value == std::trunc(value) && value <= std::numeric_limits<std::int32_t>::max();
  return {.text = is_whole ? std::to_string(static_cast<int>(value)) : float_literal(value),
          .is_literal = true,
          .is_whole = is_whole};
}

Value string_literal(std::string content) {
  return {.type = ValueType::String,
          .text = string_in_expression(content),
          .is_literal = true,
          .content = std::move(content)};
}

Value truth_of(Value value) {
  if (value.type == ValueType::String) {
    return compare_defined("!=", std::move(value), string_literal(""));
  }
  if (value.type == ValueType::Number) {
    // Unlike `!= 0`, this is false for `nan`.
    return {ValueType::Boolean, fmt::format("abs({}) > 0", value.text), Binding::Comparison};
  }
  return {ValueType::Boolean, std::move(value.text), value.binding};
}

std::string message_of(Value value) {
  refuse_truth(value);
  if (value.type == ValueType::String && value.is_literal) {
    return without_holes(value.content);
  }
  if (value.message) {
    return std::move(*value.message);
  }
  const bool shows_alike =
      value.undefined_when.empty() && (value.type != ValueType::Number || value.is_whole);
  return "{" + (shows_alike ? value.text : string_of(value).text) + "}";
}

Value apply_prefix(std::string_view operation, Value operand) {
  if (operation == "!") {
    return negation_of(truth_of(std::move(operand)));
  }
  if (operation == "typeof") {
    const char* name = operand.type == ValueType::Number   ? "number"
                       : operand.type == ValueType::String ? "string"
                                                           : "boolean";
    refuse_truth(operand);
    return unless_undefined(operand.undefined_when, "'undefined'", string_literal(name));
  }
  Value number = number_of(std::move(operand));
  if (operation == "+") {
    return number;
  }
  // An int has no negative zero.
  if (!number.is_literal || number.text == "0") {
    const bool is_literal = number.is_literal;
    number = float_of(std::move(number));
    number.is_literal = is_literal;
  }
  return {.text = "-" + bound_as(number, Binding::Atom),
          .binding = Binding::Negation,
          .is_literal = number.is_literal && number.binding == Binding::Atom,
          .is_whole = number.is_whole};
}

Value apply_infix(std::string_view operation, Value left, Value right) {
  if (operation == "&&" || operation == "||") {
    return apply_logical(operation == "&&", std::move(left), std::move(right));
  }
  if (operation.front() == '=' || operation.front() == '!') {
    return compare_for_equality(operation, std::move(left), std::move(right));
  }
  if (operation.front() == '<' || operation.front() == '>') {
    return join_values(ValueType::Boolean, number_of(std::move(left)), operation,
                       number_of(std::move(right)), Binding::Comparison);
  }
  if (operation == "+" && (left.type == ValueType::String || right.type == ValueType::String)) {
    return concatenate(std::move(left), std::move(right));
  }
  return calculate(operation, std::move(left), std::move(right));
}

Value choose(Value condition, Value if_true, Value if_false) {
  if (if_true.type != if_false.type) {
    throw Refusal{"both results of 'a ? b : c' must be of one type here"};
  }
  const std::string test = truth_of(std::move(condition)).text;
  Value chosen =
      call_of(if_true.type, "select", fmt::format("{}, {}, {}", test, if_true.text, if_false.text));
  chosen.is_whole = if_true.is_whole && if_false.is_whole;
  if (!if_true.undefined_when.empty() || !if_false.undefined_when.empty()) {
    chosen.undefined_when = undefined_in_choice(test, if_true, if_false);
  }
  return chosen;
}

Value call_math(const std::string& name, std::vector<Value> arguments) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (Value& argument : arguments) {
    texts.push_back(float_of(std::move(argument)).text);
  }
  for (const MathMember& member : math_members) {
    if (member.name == name && member.arguments == arguments.size()) {
      return call_of(ValueType::Number, member.formula.empty() ? member.name : member.formula,
                     fmt::format("{}", fmt::join(texts, ", ")));
    }
  }
  throw Refusal{fmt::format("Math.{} with {} arguments is not supported", name, arguments.size())};
}

}  // namespace gsg::compiler::import::scxml
