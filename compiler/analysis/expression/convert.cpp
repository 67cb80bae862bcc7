#include <fmt/format.h>

#include <cmath>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/workspace.hpp"
#include "compiler/language/functions/typing.hpp"

namespace gsg::compiler::expression {
namespace {

using library::Conversion;

std::string conversion_advice(const Workspace& workspace, const Type& from, const Type& to) {
  if (to == bool_type && library::is_number(from)) {
    return "; compare it, as in 'x != 0'";
  }
  if (is_text(to) && !is_text(from)) {
    return "; to show it as text, write string(x)";
  }
  if (to == int_type && from.kind == TypeKind::Enum) {
    return "; for its position, write int(x)";
  }
  if (to == int_type && from.kind == TypeKind::Key) {
    return "; for a column of its row, write it after a dot, as in 'k.price'";
  }
  if (library::is_number(to) && library::is_vector(from)) {
    return "; take a component, as in 'v.x', or length(v)";
  }
  if (is_text(from) && (to.kind == TypeKind::Enum || to.kind == TypeKind::Key)) {
    return "; write the name without quotes, since no string turns into one";
  }
  if (is_list(to) && !is_list(from) && library::unify(from, item_type(to))) {
    return fmt::format("; for a list of one {}, write [x]", workspace.name_of(from));
  }
  return "";
}

std::string loss_message(const Workspace& workspace, ExpressionId value, const Type& to) {
  const std::string from = workspace.name_of(workspace.type_of(value));
  if (to != int_type) {
    return fmt::format("converting {0} to {1} drops or adds components; write {1}(x) to allow it",
                       from, workspace.name_of(to));
  }
  const std::optional<double> literal = workspace.fold(value);
  return fmt::format(
      "{}. For a variable that holds such numbers, declare it as 0.0 or with 'type: float'",
      literal && std::abs(*literal) >= 0x1p31
          ? "this number is outside the range of an int"
          : fmt::format("converting {} to int drops the fraction; write int(x) to allow it", from));
}

/// Only a list that is written out converts, since that can be done item by item.
ExpressionId convert_items(Workspace& workspace, const Argument& list, const Type& to,
                           Scope& scope) {
  const Expression written = workspace.program.expressions[list.value];
  std::vector<ExpressionId> values = written.operands;
  for (const Constant& item : written.constant().items) {
    values.push_back(workspace.constant(item_type(written.type), item, list.span));
  }
  if (values.empty()) {
    return workspace.constant(to, {}, list.span);
  }
  std::vector<Argument> items;
  items.reserve(values.size());
  for (const ExpressionId value : values) {
    items.push_back({workspace.convert({value, list.span}, item_type(to), scope), list.span});
  }
  const ExpressionId whole = workspace.apply("list", items, list.span, scope);
  // Lists within it must also have the very capacities that are asked for.
  return workspace.convert({whole, list.span}, to, scope);
}

ExpressionId convert_freely(Workspace& workspace, const Argument& argument, const Type& to,
                            const Scope& scope) {
  const Expression& source = workspace.program.expressions[argument.value];
  const bool is_silent = library::classify_conversion(source.type, to) == Conversion::Silent;
  const std::optional<double> literal = workspace.fold(argument.value);
  // Arithmetic on literals is only redone in doubles where it meets one.
  const bool keeps_digits = source.kind == ExpressionKind::Constant || source.type != float_type ||
                            component_type(to) == double_type;
  if (is_silent && literal && keeps_digits) {
    return workspace.number(to, *literal, argument.span);
  }
  if (is_silent && source.kind == ExpressionKind::Constant) {
    if (!fits(source.constant(), with_capacities_of(to, source.type))) {
      return workspace.fail(codes::does_not_fit, argument.span,
                            fmt::format("something within this is too long for the {} that it goes "
                                        "to; shorten it, or raise 'item_capacity' there",
                                        workspace.name_of(to)));
    }
    return workspace.constant(to, source.constant(), argument.span);
  }
  return workspace.add({.kind = ExpressionKind::Function,
                        .type = with_capacities_of(to, source.type),
                        .index = library::find_function("convert"),
                        .operands = {argument.value},
                        .node = scope.node(),
                        .span = argument.span});
}

}  // namespace

ExpressionId Workspace::convert(const Argument& argument, const Type& type, Scope& scope) {
  if (argument.value == none) {
    return none;
  }
  const Type from = type_of(argument.value);
  switch (library::classify_conversion(from, type)) {
    case Conversion::Needless:
      return argument.value;
    case Conversion::Silent:
      return convert_freely(*this, argument, type, scope);
    case Conversion::Lossy:
      if (!argument.is_connection) {
        return fail(codes::lossy_conversion, argument.span,
                    loss_message(*this, argument.value, type));
      }
      diagnostics.report(codes::lossy_connection, argument.span,
                         fmt::format("this connection converts {0} to {1}, which can change the "
                                     "value; write {1}(x) if that is meant",
                                     name_of(from), name_of(type)));
      return convert_freely(*this, argument, type, scope);
    case Conversion::Impossible:
      break;
  }
  const bool is_written_out = is_call_of(argument.value, "list") ||
                              program.expressions[argument.value].kind == ExpressionKind::Constant;
  if (is_list(from) && is_written_out && (is_list(type) || (is_map(type) && from.capacity == 0))) {
    return convert_items(*this, argument, type, scope);
  }
  return fail(codes::wrong_type, argument.span,
              fmt::format("expected {}, but this is {}{}", name_of(type), name_of(from),
                          conversion_advice(*this, from, type)));
}

}  // namespace gsg::compiler::expression
