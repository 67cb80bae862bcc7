#include "tests/property/oracle/reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "compiler/library/library.hpp"
#include "schema/math/number_text.hpp"

namespace gsg::property::oracle {
namespace {

std::string_view function_name(const Expression& expression) {
  return library::functions()[expression.index].name;
}

template <typename T>
using FunctionTable = std::map<std::string_view, T (*)(T, T)>;

std::int64_t floored_quotient(std::int64_t a, std::int64_t b) {
  if (b == 0) {
    throw Faulted{};
  }
  return static_cast<std::int64_t>(std::floor(static_cast<double>(a) / static_cast<double>(b)));
}

/// Ints are computed in 64 bits and then wrapped, and floats as doubles and then rounded. A
/// function of one operand ignores the second.
template <typename T>
FunctionTable<T> number_functions() {
  return {
      {"add", [](T a, T b) { return a + b; }},
      {"subtract", [](T a, T b) { return a - b; }},
      {"multiply", [](T a, T b) { return a * b; }},
      {"negate", [](T a, T) { return -a; }},
      {"min", [](T a, T b) { return b < a ? b : a; }},
      {"max", [](T a, T b) { return b > a ? b : a; }},
      {"equal", [](T a, T b) -> T { return a == b; }},
      {"not_equal", [](T a, T b) -> T { return a != b; }},
      {"less", [](T a, T b) -> T { return a < b; }},
      {"less_or_equal", [](T a, T b) -> T { return a <= b; }},
      {"greater", [](T a, T b) -> T { return a > b; }},
      {"greater_or_equal", [](T a, T b) -> T { return a >= b; }},
  };
}

const FunctionTable<std::int64_t>& int_functions() {
  using T = std::int64_t;
  static const FunctionTable<T> table = [] {
    FunctionTable<T> functions = number_functions<T>();
    functions["abs"] = [](T a, T) { return std::min<T>(std::abs(a), INT32_MAX); };
    functions["not"] = [](T a, T) { return 1 - a; };
    functions["floor"] = [](T a, T) { return a; };
    functions["floor_divide"] = floored_quotient;
    functions["modulo"] = [](T a, T b) { return a - b * floored_quotient(a, b); };
    return functions;
  }();
  return table;
}

const FunctionTable<double>& real_functions() {
  static const FunctionTable<double> table = [] {
    FunctionTable<double> functions = number_functions<double>();
    functions["abs"] = [](double a, double) { return std::abs(a); };
    functions["divide"] = [](double a, double b) { return a / b; };
    functions["floor"] = [](double a, double) { return std::floor(a); };
    functions["sqrt"] = [](double a, double) { return std::sqrt(a); };
    return functions;
  }();
  return table;
}

template <typename T>
T apply_function(const FunctionTable<T>& table, std::string_view name, T a, T b) {
  const auto found = table.find(name);
  if (found == table.end()) {
    throw std::invalid_argument("the oracle lacks the function " + std::string(name));
  }
  return found->second(a, b);
}

}  // namespace

double converted(double number, const Type& type) {
  switch (type.kind) {
    case TypeKind::Bool:
      return number != 0 ? 1 : 0;
    case TypeKind::Int:
      return std::isnan(number)
                 ? 0
                 : static_cast<std::int32_t>(std::clamp(number, -0x1p31, 0x1p31 - 1));
    case TypeKind::Float:
      return static_cast<float>(number);
    default:
      return number;
  }
}

Number Reader::read(ExpressionId id) {
  if (!known_.contains(id)) {
    const Number number = compute(world_.program.expressions[id]);
    known_[id] = number;
  }
  return known_[id];
}

std::vector<Number> Reader::inputs(const Node& node) {
  std::vector<Number> numbers;
  numbers.reserve(node.inputs.size());
  for (const Input& input : node.inputs) {
    numbers.push_back(input.value == none ? Number() : read(input.value));
  }
  return numbers;
}

Number Reader::compute(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::Constant:
      return converted(expression.constant().numbers.at(0), expression.type);
    case ExpressionKind::Variable:
      return world_.variables[expression.index];
    case ExpressionKind::NodeOutput:
      return converted(world_.outputs[{expression.index, expression.port}], expression.type);
    case ExpressionKind::EventField:
      return world_.offered_fields.at(expression.port);
    case ExpressionKind::Time:
      return world_.clock.now;
    case ExpressionKind::DeltaTime:
      return converted(world_.clock.dt, expression.type);
    case ExpressionKind::StateTime:
      return world_.clock.now - world_.entered_at.at(expression.port == 1
                                                         ? world_.active_child(expression.index)
                                                         : expression.index);
    case ExpressionKind::InState:
      return world_.active[expression.index] ? 1 : 0;
    case ExpressionKind::Function:
      return call_function(expression);
    case ExpressionKind::IsEmpty:
      return read(expression.operands[0]) ? 0 : 1;
    case ExpressionKind::First:
      for (const ExpressionId operand : expression.operands) {
        if (read(operand)) {
          return read(operand);
        }
      }
      return std::nullopt;
    case ExpressionKind::HostOutput:
      return read(expression.operands[0]);
    case ExpressionKind::HostCall:
    case ExpressionKind::Previous:
    case ExpressionKind::Drawn:
      return read_node(expression);
    default:
      return choose(expression);
  }
}

Number Reader::choose(const Expression& expression) {
  const Number condition = read(expression.operands[0]);
  if (!condition) {
    return std::nullopt;
  }
  const bool is_true = *condition != 0;
  switch (expression.kind) {
    case ExpressionKind::And:
      return is_true ? read(expression.operands[1]) : condition;
    case ExpressionKind::Or:
      return is_true ? condition : read(expression.operands[1]);
    case ExpressionKind::Gate:
      return is_true ? read(expression.operands[1]) : std::nullopt;
    default:
      return read(expression.operands[is_true ? 1 : 2]);
  }
}

Number Reader::call_function(const Expression& expression) {
  std::array<double, 2> x{};
  for (std::size_t i = 0; i < expression.operands.size(); ++i) {
    const Number operand = read(expression.operands[i]);
    if (!operand) {
      return std::nullopt;
    }
    x.at(i) = *operand;
  }
  const std::string_view name = function_name(expression);
  if (name == "convert" || name == "int" || name == "float") {
    return converted(x[0], expression.type);
  }
  if (name == "random_int") {
    return world_.draw_int(x[0], x[1]);
  }
  const TypeKind kind = world_.program.expressions[expression.operands.at(0)].type.kind;
  if (kind == TypeKind::Float || kind == TypeKind::Double) {
    return converted(apply_function(real_functions(), name, x[0], x[1]), expression.type);
  }
  return static_cast<std::int32_t>(apply_function(
      int_functions(), name, static_cast<std::int64_t>(x[0]), static_cast<std::int64_t>(x[1])));
}

Number Reader::read_node(const Expression& expression) {
  const Node& node = world_.program.nodes[expression.index];
  return world_.call_host(expression.index, {.inputs = inputs(node)}).result;
}

std::string Reader::text(ExpressionId id) {
  const Expression& expression = world_.program.expressions[id];
  if (is_text(expression.type)) {
    std::string joined = expression.constant().text;
    for (const ExpressionId operand : expression.operands) {
      joined += text(operand);
    }
    return joined;
  }
  const double number = *read(id);
  if (expression.type.kind == TypeKind::Bool) {
    return number != 0 ? "true" : "false";
  }
  std::array<char, schema::math::max_number_text> digits{};
  return {digits.data(), expression.type.kind == TypeKind::Float
                             ? schema::math::write_number(static_cast<float>(number), digits.data())
                             : schema::math::write_number(number, digits.data())};
}

std::vector<double> Reader::list(ExpressionId id) {
  const Expression& expression = world_.program.expressions[id];
  std::vector<double> items;
  items.reserve(expression.constant().items.size() + expression.operands.size());
  for (const Constant& item : expression.constant().items) {
    items.push_back(item.numbers.at(0));
  }
  for (const ExpressionId operand : expression.operands) {
    if (world_.program.expressions[operand].type.is_list) {
      return list(operand);
    }
    items.push_back(*read(operand));
  }
  return items;
}

}  // namespace gsg::property::oracle
