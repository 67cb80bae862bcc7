#include "compiler/import/scxml/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "compiler/import/trees.hpp"

namespace gsg::compiler::import::scxml {
namespace {

/// `%` writes its left side twice, so a chain of them doubles in length with each.
constexpr std::size_t longest_dividend = 100'000;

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

Value number_of(Value value) {
  refuse_truth(value);
  if (value.type == ValueType::String) {
    throw Refusal{"a string can't be used as a number here"};
  }
  return value.type == ValueType::Number ? std::move(value)
                                         : call_of(ValueType::Number, "float", value.text);
}

Value float_of(Value value) {
  if (!value.is_whole) {
    return number_of(std::move(value));
  }
  return value.is_literal ? Value{ValueType::Number, value.text + ".0", value.binding}
                          : call_of(ValueType::Number, "float", value.text);
}

Value string_of(Value value) {
  return value.type == ValueType::String ? std::move(value)
                                         : call_of(ValueType::String, "string", value.text);
}

Value negation_of(Value truth) {
  return {ValueType::Boolean, "not " + bound_as(std::move(truth), Binding::Atom), Binding::Not};
}

Value is_undefined(Value value) {
  refuse_truth(value);
  if (value.hides_undefined) {
    throw Refusal{"only a number can be undefined here; give this <data> an 'expr'"};
  }
  return value.type == ValueType::Number
             ? call_of(ValueType::Boolean, "is_nan", float_of(std::move(value)).text)
             : boolean_literal(false);
}

Value compare_for_equality(std::string_view operation, Value left, Value right) {
  const bool wants_equal = operation.front() == '=';
  refuse_truth(left);
  refuse_truth(right);
  if (left.is_undefined || right.is_undefined) {
    const Value equal = is_undefined(left.is_undefined ? right : left);
    return wants_equal ? equal : negation_of(equal);
  }
  if (left.type != right.type) {
    if (operation.size() == 3) {
      return boolean_literal(!wants_equal);
    }
    left = number_of(std::move(left));
    right = number_of(std::move(right));
  }
  return join_values(ValueType::Boolean, std::move(left), operation.substr(0, 2), std::move(right),
                     Binding::Comparison);
}

Value concatenate(Value left, Value right) {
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
  if (left.text.size() > longest_dividend) {
    throw Refusal{"this is too long; assign a part of it to a <data> first"};
  }
  // ECMAScript's remainder has the sign of the left side, and ours that of the right.
  return {ValueType::Number,
          fmt::format("sign({0}) * (abs({0}) % abs({1}))", left.text, right.text),
          Binding::Product};
}

}  // namespace

void refuse_truth(const Value& value) {
  if (value.type == ValueType::Truth) {
    throw Refusal{"'&&' and '||' only give a value for booleans here; use 'a ? b : c'"};
  }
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
    return compare_for_equality("!=", std::move(value), string_literal(""));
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
  return value.message ? std::move(*value.message) : "{" + value.text + "}";
}

Value apply_prefix(std::string_view operation, Value operand) {
  if (operation == "!") {
    return negation_of(truth_of(std::move(operand)));
  }
  if (operation == "typeof") {
    const char* name = operand.type == ValueType::Number   ? "number"
                       : operand.type == ValueType::String ? "string"
                                                           : "boolean";
    return choose(is_undefined(std::move(operand)), string_literal("undefined"),
                  string_literal(name));
  }
  Value number = number_of(std::move(operand));
  if (operation == "+") {
    return number;
  }
  return {.text = "-" + bound_as(number, Binding::Atom),
          .binding = Binding::Negation,
          .is_literal = number.is_literal && number.binding == Binding::Atom,
          .is_whole = number.is_whole};
}

Value apply_infix(std::string_view operation, Value left, Value right) {
  if (operation == "&&" || operation == "||") {
    const bool is_boolean = left.type == ValueType::Boolean && right.type == ValueType::Boolean;
    return join_values(is_boolean ? ValueType::Boolean : ValueType::Truth,
                       truth_of(std::move(left)), operation == "&&" ? "and" : "or",
                       truth_of(std::move(right)), operation == "&&" ? Binding::And : Binding::Or);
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
  Value chosen = call_of(
      if_true.type, "select",
      fmt::format("{}, {}, {}", truth_of(std::move(condition)).text, if_true.text, if_false.text));
  chosen.is_whole = if_true.is_whole && if_false.is_whole;
  return chosen;
}

Value call_math(const std::string& name, std::vector<Value> arguments) {
  constexpr std::array<std::string_view, 14> of_one{"abs",  "sign", "floor", "ceil", "trunc",
                                                    "sqrt", "exp",  "log",   "sin",  "cos",
                                                    "tan",  "asin", "acos",  "atan"};
  constexpr std::array<std::string_view, 4> of_two{"min", "max", "pow", "atan2"};
  for (Value& argument : arguments) {
    argument = float_of(std::move(argument));
  }
  if (arguments.size() == 1 && name == "round") {
    // Halves go up, where our `round` takes them away from zero.
    return call_of(ValueType::Number, "floor", arguments[0].text + " + 0.5");
  }
  if (arguments.size() == 1 && std::ranges::count(of_one, name) > 0) {
    return call_of(ValueType::Number, name, arguments[0].text);
  }
  if (arguments.size() == 2 && std::ranges::count(of_two, name) > 0) {
    return call_of(ValueType::Number, name, arguments[0].text + ", " + arguments[1].text);
  }
  throw Refusal{fmt::format("Math.{} with {} arguments is not supported", name, arguments.size())};
}

}  // namespace gsg::compiler::import::scxml
