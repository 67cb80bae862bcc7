#include "compiler/analysis/expression/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/language/functions/typing.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::expression {

std::string Workspace::name_of(const Type& type) const {
  return type_name(type, system());
}

ExpressionId Workspace::fail(Code code, Span span, std::string message) const {
  diagnostics.report(code, span, std::move(message));
  return none;
}

ExpressionId Workspace::add(Expression expression) {
  expression.frame = frame;
  program.expressions.push_back(std::move(expression));
  return static_cast<ExpressionId>(program.expressions.size() - 1);
}

std::shared_ptr<const Constant> Workspace::share(Constant value) {
  if (value.numbers.size() != 1) {
    return std::make_shared<const Constant>(std::move(value));
  }
  std::shared_ptr<const Constant>& known = numbers[std::bit_cast<std::uint64_t>(value.numbers[0])];
  if (!known) {
    known = std::make_shared<const Constant>(std::move(value));
  }
  return known;
}

ExpressionId Workspace::constant(Type type, Constant value, Span span) {
  type = with_capacities(type, capacities_of(type, value));
  return add({.type = type, .value = share(std::move(value)), .span = span});
}

ExpressionId Workspace::number(const Type& type, double value, Span span) {
  return constant(type, {.numbers = std::vector<double>(component_count(type), value)}, span);
}

ExpressionId Workspace::string(std::string text, Span span) {
  return constant(string_type(0), {.text = std::move(text)}, span);
}

std::optional<double> Workspace::fold(ExpressionId value) const {
  if (value == none) {
    return std::nullopt;
  }
  const Expression& expression = program.expressions[value];
  if (expression.kind == ExpressionKind::Constant && expression.constant().numbers.size() == 1) {
    return expression.constant().numbers.front();
  }
  const auto literal = literals.find(value);
  return literal == literals.end() ? std::nullopt : std::optional(literal->second);
}

bool Workspace::is_call_of(ExpressionId value, std::string_view function) const {
  const Expression& expression = program.expressions[value];
  return expression.kind == ExpressionKind::Function &&
         library::functions()[expression.index].name == function;
}

bool Workspace::has_effects(ExpressionId value) const {
  return value != none && program.expressions[value].kind == ExpressionKind::Call &&
         program.functions[program.expressions[value].index].has_effects;
}

ExpressionId Workspace::unless_oversized(ExpressionId value) const {
  const auto found = oversized.find(value);
  if (found == oversized.end()) {
    return value;
  }
  const double number = program.expressions[found->second].constant().numbers.front();
  const bool has_32_bits = number > 0 && number < 0x1p32;
  const std::string as_bits = has_32_bits ? fmt::format(", or 0x{:X} for an int with those bits",
                                                        static_cast<std::uint32_t>(number))
                                          : "";
  return fail(
      codes::too_large_for_int, program.expressions[found->second].span,
      fmt::format("this number is outside the range of an int; write double({0:.0f}) to keep "
                  "15 digits, or {0:.0f}.0 for a float{1}",
                  number, as_bits));
}

void Workspace::make_room(Type& holder, ExpressionId value) const {
  if (value == none || !is_sequence(holder)) {
    return;
  }
  const Expression& assigned = program.expressions[value];
  if (assigned.kind == ExpressionKind::Constant) {
    raise_capacities(holder, assigned.type);
  } else if (is_call_of(value, "list")) {
    holder.capacity = std::max(holder.capacity, assigned.type.capacity);
  } else if (is_call_of(value, "set_item") || is_call_of(value, "append") ||
             is_call_of(value, "insert")) {
    // The new item may be a constant string.
    const Expression& item = program.expressions[assigned.operands.back()];
    if (item.kind == ExpressionKind::Constant && is_text(item.type)) {
      raise_capacities(holder, item.type);
    }
  }
}

void raise_capacities(Type& type, const Type& other) {
  if (is_sequence(type)) {
    Capacities both = capacities_of(type);
    both.cover(capacities_of(other));
    type = with_capacities(type, both);
  }
}

bool holds_floats(const Type& type) {
  const Type scalar = component_type(item_type(type));
  return scalar == float_type || scalar == double_type;
}

std::string_view constructor_name(TypeKind kind) {
  constexpr std::array<std::string_view, 8> names{"vec2",  "vec3", "vec4", "quat",
                                                  "color", "mat2", "mat3", "mat4"};
  return names[static_cast<std::size_t>(kind) - static_cast<std::size_t>(TypeKind::Vec2)];
}

}  // namespace gsg::compiler::expression
