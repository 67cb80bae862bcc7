#include "tests/property/oracle/functions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>

#include "schema/math/number_text.hpp"

namespace gsg::property::oracle {
namespace {

using Operands = std::vector<Operand>;

// ---- Numbers ----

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
T look_up_and_apply(const FunctionTable<T>& table, std::string_view name, T a, T b) {
  const auto found = table.find(name);
  if (found == table.end()) {
    throw std::invalid_argument("the oracle lacks the function " + std::string(name));
  }
  return found->second(a, b);
}

Value apply_to_numbers(std::string_view name, const Operands& x, const Type& result) {
  const double a = x.front().value.number;
  const double b = x.back().value.number;
  if (name == "convert" || name == "int" || name == "float") {
    return converted(a, result);
  }
  if (x[0].type.kind == TypeKind::Float || x[0].type.kind == TypeKind::Double) {
    return converted(look_up_and_apply(real_functions(), name, a, b), result);
  }
  return static_cast<std::int32_t>(look_up_and_apply(
      int_functions(), name, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)));
}

// ---- Vectors ----

/// A plain number meets every component.
float component_of(const Operand& operand, std::size_t index) {
  const Value& value = operand.value;
  return static_cast<float>(value.items.empty() ? value.number : value.items.at(index).number);
}

Value apply_to_each_component(std::string_view name, const Operands& x, const Type& result) {
  std::vector<Value> components;
  for (std::size_t i = 0; i < component_count(result); ++i) {
    const Operands scalars{{component_of(x.front(), i), float_type},
                           {component_of(x.back(), i), float_type}};
    components.push_back(apply_to_numbers(name, scalars, float_type));
  }
  return Value(components);
}

float dot_product(const Operand& a, const Operand& b) {
  float sum = component_of(a, 0) * component_of(b, 0);
  for (std::size_t i = 1; i < a.value.items.size(); ++i) {
    sum += component_of(a, i) * component_of(b, i);
  }
  return sum;
}

float length_of(const Operand& vector) {
  return std::sqrt(dot_product(vector, vector));
}

Value cross_product(const Operand& a, const Operand& b) {
  const auto term = [&](int i, int j) -> Value {
    return component_of(a, i) * component_of(b, j) - component_of(a, j) * component_of(b, i);
  };
  return Value(std::vector{term(1, 2), term(2, 0), term(0, 1)});
}

Value construct_vector(const Operands& x, const Type& result) {
  std::vector<Value> components;
  for (const Operand& operand : x) {
    for (std::size_t i = 0; i < component_count(operand.type); ++i) {
      components.emplace_back(component_of(operand, i));
    }
  }
  components.resize(component_count(result), components.front());
  return Value(components);
}

Value apply_to_vectors(std::string_view name, const Operands& x, const Type& result) {
  if (name == "x" || name == "y" || name == "z") {
    return component_of(x[0], name[0] - 'x');
  }
  if (name == "vec2" || name == "vec3" || name == "convert") {
    return construct_vector(x, result);
  }
  if (name == "dot") {
    return dot_product(x[0], x[1]);
  }
  if (name == "cross") {
    return cross_product(x[0], x[1]);
  }
  if (name == "length") {
    return length_of(x[0]);
  }
  if (name == "distance") {
    return length_of({apply_to_each_component("subtract", x, x[0].type), x[0].type});
  }
  if (name == "normalize") {
    const float length = length_of(x[0]);
    return length > 0 ? apply_to_each_component("divide", {x[0], {length, float_type}}, result)
                      : x[0].value;
  }
  return apply_to_each_component(name, x, result);
}

/// Applies a function to two numbers or vectors of one type.
Value combine(std::string_view name, const Value& a, const Value& b, const Type& type) {
  const Operands pair{{a, type}, {b, type}};
  return has_components(type) ? apply_to_vectors(name, pair, type)
                              : apply_to_numbers(name, pair, type);
}

// ---- Lists ----

/// `count` is how many places there are to choose from.
std::ptrdiff_t checked_index(const Operand& index, std::size_t count) {
  if (index.value.number < 0 || index.value.number >= static_cast<double>(count)) {
    throw Faulted{};
  }
  return static_cast<std::ptrdiff_t>(index.value.number);
}

/// Numbers rise with NaN last, strings go by their bytes, and all else part by part.
bool sorts_before(const Value& a, const Value& b) {
  if (a.kind == Value::Kind::Number) {
    return !std::isnan(a.number) && !(a.number >= b.number);
  }
  return a.kind == Value::Kind::String
             ? a.text < b.text
             : std::ranges::lexicographical_compare(a.items, b.items, sorts_before);
}

Value sorted_by(const std::vector<Value>& items, const std::vector<Value>& keys) {
  std::multimap<Value, Value, decltype(&sorts_before)> by_key(sorts_before);
  for (std::size_t i = 0; i < items.size(); ++i) {
    by_key.emplace(keys[i], items[i]);
  }
  std::vector<Value> sorted;
  for (const auto& [key, item] : by_key) {
    sorted.push_back(item);
  }
  return Value(sorted);
}

template <typename Item>
std::vector<Item> slice_of(const std::vector<Item>& items, double start, double count) {
  std::vector<Item> part;
  for (auto i = static_cast<std::size_t>(std::max(start, 0.0)); i < items.size() && count > 0;
       ++i, --count) {
    part.push_back(items[i]);
  }
  return part;
}

/// These are the same for a list and for a map's entries. It gives nothing for any other function.
MaybeValue apply_to_items(std::string_view name, const Operands& x) {
  std::vector<Value> items = x[0].value.items;
  if (name == "length") {
    return static_cast<double>(items.size());
  }
  if (name == "item_at") {
    return items[checked_index(x[1], items.size())];
  }
  if (name == "sort" || name == "sorted_by") {
    return sorted_by(items, x.back().value.items);
  }
  if (name == "slice") {
    return Value(slice_of(items, x[1].value.number, x[2].value.number));
  }
  if (name == "reverse") {
    std::ranges::reverse(items);
  } else if (name == "remove_at") {
    items.erase(items.begin() + checked_index(x[1], items.size()));
  } else {
    return std::nullopt;
  }
  return Value(items);
}

Value apply_to_map(std::string_view name, const Operands& x) {
  std::vector<Value> entries = x[0].value.items;
  const auto found = std::ranges::find_if(
      entries, [&](const Value& entry) { return entry.items[0] == x[1].value; });
  const bool has_key = found != entries.end();
  if (name == "item") {
    const Type& type = value_type(x[0].type);
    return has_key ? found->items[1] : value_of(default_value(type), type);
  }
  if (name == "contains") {
    return has_key ? 1 : 0;
  }
  if (name == "index_of") {
    return has_key ? static_cast<double>(found - entries.begin()) : -1;
  }
  if (name == "set_item" && has_key) {
    found->items[1] = x[2].value;
  } else if (name == "set_item") {
    entries.emplace_back(std::vector{x[1].value, x[2].value});
  } else if (name != "remove") {
    throw std::invalid_argument("the oracle lacks the function " + std::string(name));
  } else if (has_key) {
    entries.erase(found);
  }
  return Value(entries);
}

Value apply_to_list(std::string_view name, const Operands& x) {
  std::vector<Value> items = x[0].value.items;
  const Value& last = x.back().value;
  const auto found = std::find(items.begin(), items.end(), last);
  if (name == "item") {
    return items[checked_index(x[1], items.size())];
  }
  if (name == "contains") {
    return found == items.end() ? 0 : 1;
  }
  if (name == "index_of") {
    return found == items.end() ? -1 : static_cast<double>(found - items.begin());
  }
  if (name == "set_item") {
    items[checked_index(x[1], items.size())] = last;
  } else if (name == "append") {
    items.push_back(last);
  } else if (name == "insert") {
    items.insert(items.begin() + checked_index(x[1], items.size() + 1), last);
  } else if (name != "remove") {
    throw std::invalid_argument("the oracle lacks the function " + std::string(name));
  } else if (found != items.end()) {
    items.erase(found);
  }
  return Value(items);
}

// ---- Strings ----

std::vector<std::string> code_points_of(const std::string& text) {
  std::vector<std::string> points;
  for (const char byte : text) {
    if ((byte & 0xC0) != 0x80) {
      points.emplace_back();
    }
    points.back() += byte;
  }
  return points;
}

std::string joined(const std::vector<std::string>& pieces, const std::string& separator) {
  return fmt::format("{}", fmt::join(pieces, separator));
}

std::vector<std::string> split(const std::string& text, const std::string& separator) {
  if (text.empty() || separator.empty()) {
    return code_points_of(text);
  }
  std::vector<std::string> pieces;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = text.find(separator, start)) != std::string::npos;) {
    pieces.push_back(text.substr(start, end - start));
    start = end + separator.size();
  }
  pieces.push_back(text.substr(start));
  return pieces;
}

/// The generator writes no white space but the space itself.
std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

Value apply_to_string(std::string_view name, const Operands& x) {
  const std::string& text = x.front().value.text;
  const std::string& other = x.back().value.text;
  const auto count_before = [&](std::size_t end) {
    return static_cast<double>(code_points_of(text.substr(0, end)).size());
  };
  const std::size_t found = text.find(other);
  if (name == "substring") {
    return Value(joined(slice_of(code_points_of(text), x[1].value.number, x[2].value.number), ""));
  }
  if (name == "split") {
    const std::vector<std::string> pieces = split(text, other);
    return Value(std::vector<Value>(pieces.begin(), pieces.end()));
  }
  if (name == "replace") {
    return Value(x[1].value.text.empty() ? text : joined(split(text, x[1].value.text), other));
  }
  if (name == "trim") {
    return Value(trimmed(text));
  }
  if (name == "length") {
    return count_before(text.size());
  }
  if (name == "index_of") {
    return found == std::string::npos ? -1 : count_before(found);
  }
  const std::map<std::string_view, bool> tests{{"contains", found != std::string::npos},
                                               {"starts_with", text.starts_with(other)},
                                               {"ends_with", text.ends_with(other)}};
  return tests.at(name) ? 1 : 0;
}

/// As a hole in text shows it.
std::string shown(const Value& value, const Type& type, const System& system) {
  if (value.kind == Value::Kind::String) {
    return value.text;
  }
  if (value.kind == Value::Kind::List) {
    std::vector<std::string> parts;
    for (const Value& part : value.items) {
      const std::size_t index = parts.size();
      if (is_map(type)) {
        parts.push_back(shown(part.items[0], key_type(type), system) + ": " +
                        shown(part.items[1], value_type(type), system));
      } else {
        const std::string label = is_struct(type) ? members_of(type)[index].name + ": " : "";
        parts.push_back(label + shown(part, part_type(type, index), system));
      }
    }
    const std::string inside = joined(parts, ", ");
    return is_map(type) || is_struct(type) ? "{" + inside + "}" : "[" + inside + "]";
  }
  if (type.kind == TypeKind::Key) {
    return system.tables[type.definition].row_names.at(static_cast<std::size_t>(value.number));
  }
  if (type.kind == TypeKind::Bool) {
    return value.number != 0 ? "true" : "false";
  }
  std::array<char, schema::math::max_number_text> digits{};
  return {digits.data(),
          type.kind == TypeKind::Float
              ? schema::math::write_number(static_cast<float>(value.number), digits.data())
              : schema::math::write_number(value.number, digits.data())};
}

Value as_text(const Operands& x, const System& system) {
  std::string text;
  for (const Operand& operand : x) {
    text += shown(operand.value, operand.type, system);
  }
  return Value(text);
}

Value join_items(const Operands& x, const System& system) {
  std::vector<std::string> pieces;
  for (const Value& item : x[0].value.items) {
    pieces.push_back(shown(item, item_type(x[0].type), system));
  }
  return Value(joined(pieces, x[1].value.text));
}

/// The generator only gives these small multiples of an eighth, which scale exactly.
Value with_digits(double number, double decimals, double digits) {
  const auto after = static_cast<std::size_t>(std::clamp(decimals, 0.0, 20.0));
  const auto before = static_cast<std::size_t>(std::clamp(digits, 1.0, 20.0));
  const long long scaled = std::llround(std::abs(number) * std::pow(10, after));
  std::string text = fmt::format("{:0{}}", scaled, before + after);
  if (after > 0) {
    text.insert(text.size() - after, ".");
  }
  return Value((number < 0 && scaled != 0 ? "-" : "") + text);
}

/// The order of a map's entries doesn't count. The generator puts no map inside another value.
bool are_equal(const Operand& a, const Operand& b) {
  return is_map(a.type) ? std::ranges::is_permutation(a.value.items, b.value.items)
                        : a.value == b.value;
}

Value listed(const Operands& x) {
  std::vector<Value> items;
  for (const Operand& operand : x) {
    items.push_back(operand.value);
  }
  return Value(items);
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

Type part_type(const Type& whole, std::size_t index) {
  if (is_struct(whole)) {
    return members_of(whole)[index].type;
  }
  return has_items(whole) ? item_type(whole) : component_type(whole);
}

Value sum_of(const std::vector<Value>& terms, const Type& type) {
  Value sum = value_of(default_value(type), type);
  for (const Value& term : terms) {
    sum = combine("add", sum, term, type);
  }
  return sum;
}

Value extreme_of(std::string_view name, const std::vector<Value>& values, const Type& type) {
  Value extreme = values.empty() ? value_of(default_value(type), type) : values.front();
  for (const Value& value : values) {
    extreme = combine(name, extreme, value, type);
  }
  return extreme;
}

Value value_of(const Constant& constant, const Type& type) {
  if (is_text(type)) {
    return Value(constant.text);
  }
  if (!is_in_memory(type) && !has_components(type)) {
    return converted(constant.numbers.at(0), type);
  }
  std::vector<Value> items;
  items.reserve(constant.items.size() + constant.numbers.size());
  for (const Constant& item : constant.items) {
    items.push_back(value_of(item, part_type(type, items.size())));
  }
  for (const double component : constant.numbers) {
    items.emplace_back(converted(component, component_type(type)));
  }
  return Value(items);
}

Value apply_function(std::string_view name, const Operands& operands, const Type& result,
                     const System& system) {
  if (name == "list") {
    return listed(operands);
  }
  if (name == "text" || name == "string" || (name == "add" && is_text(result))) {
    return as_text(operands, system);
  }
  if (name == "join") {
    return join_items(operands, system);
  }
  if (name == "fixed" || name == "pad") {
    const double count = operands[1].value.number;
    return with_digits(operands[0].value.number, name == "pad" ? 0 : count,
                       name == "pad" ? count : 1);
  }
  if (name == "equal" || name == "not_equal") {
    return are_equal(operands[0], operands[1]) == (name == "equal") ? 1 : 0;
  }
  const Type& first = operands.at(0).type;
  if (name == "convert" && is_in_memory(first)) {
    return operands[0].value;
  }
  if (const MaybeValue value = has_items(first) ? apply_to_items(name, operands) : std::nullopt) {
    return *value;
  }
  if (is_map(first)) {
    return apply_to_map(name, operands);
  }
  if (is_list(first) || name == "item" || name == "set_item") {
    return apply_to_list(name, operands);
  }
  if (is_text(first)) {
    return apply_to_string(name, operands);
  }
  return has_components(first) || has_components(result) ? apply_to_vectors(name, operands, result)
                                                         : apply_to_numbers(name, operands, result);
}

}  // namespace gsg::property::oracle
