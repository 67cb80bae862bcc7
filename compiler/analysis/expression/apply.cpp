// Calling a library function on values that have their types.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/workspace.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/language/functions/typing.hpp"
#include "schema/opcodes/arithmetic.hpp"

namespace gsg::compiler::expression {
namespace {

/// Gives why a function can't be used here, or nothing if it can.
std::string refusal(const library::Function& function, const Scope& scope) {
  if (function.draws && !scope.allows_random()) {
    return fmt::format(
        "{}() can't be used in a dataflow graph, which may compute a value again at any time; use "
        "a Random node",
        function.name);
  }
  const bool is_about_emptiness = function.kind == ExpressionKind::Gate ||
                                  function.kind == ExpressionKind::First ||
                                  function.kind == ExpressionKind::IsEmpty;
  if (is_about_emptiness && !scope.allows_emptiness()) {
    return fmt::format(
        "'{}' can only be used in a dataflow graph, since no other has empty values; use select()",
        function.name);
  }
  return "";
}

/// Showing a key takes as much room as the longest name of a row.
void measure_rows(Workspace& workspace, const Type& type) {
  if (has_items(type)) {
    measure_rows(workspace, item_type(type));
  }
  const std::vector<TableDefinition>& tables = workspace.system().tables;
  const bool may_hold_any = is_struct(type) && workspace.measured_tables.size() < tables.size();
  for (std::uint32_t table = 0;
       (may_hold_any || type.kind == TypeKind::Key) && table < tables.size(); ++table) {
    if ((may_hold_any || table == type.definition) &&
        workspace.measured_tables.insert(table).second) {
      for (const std::string& row : tables[table].row_names) {
        workspace.longest_row_name =
            std::max(workspace.longest_row_name, static_cast<std::uint32_t>(row.size()));
      }
    }
  }
}

std::string_view advise_on_mismatch(const library::Function& function,
                                    const std::vector<Type>& types) {
  if (function.name == "add" && std::ranges::any_of(types, is_text)) {
    return "; to join a value to a string, write string(x)";
  }
  if (std::string_view(function.typing.takes).starts_with("a list first") &&
      has_components(types.front())) {
    return "; a few numbers in brackets are a vector, so declare a list with 'type: list<int>' or "
           "the like";
  }
  return "";
}

std::string mismatch_message(const Workspace& workspace, const library::Function& function,
                             const std::vector<Type>& types) {
  constexpr std::size_t most_shown = 6;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(types.size(), most_shown); ++i) {
    names.push_back(workspace.name_of(types[i]));
  }
  return fmt::format("'{}' takes {}, not ({}{}){}", function.name, function.typing.takes,
                     fmt::join(names, ", "), types.size() > most_shown ? ", ..." : "",
                     advise_on_mismatch(function, types));
}

/// A list or vector of constants is a constant.
std::optional<Constant> gather_constants(const Workspace& workspace, const Expression& call) {
  const std::string_view name = library::functions()[call.index].name;
  const bool constructs = has_components(call.type) && name == constructor_name(call.type.kind);
  if (name != "list" && !constructs) {
    return std::nullopt;
  }
  Constant whole;
  for (const ExpressionId operand : call.operands) {
    const Expression& part = workspace.program.expressions[operand];
    if (part.kind != ExpressionKind::Constant) {
      return std::nullopt;
    }
    if (constructs) {
      const std::vector<double>& numbers = part.constant().numbers;
      whole.numbers.insert(whole.numbers.end(), numbers.begin(), numbers.end());
    } else {
      whole.items.push_back(part.constant());
    }
  }
  if (constructs && whole.numbers.size() != component_count(call.type)) {
    return std::nullopt;
  }
  return whole;
}

template <typename Value>
std::optional<Value> literal_arithmetic(std::string_view name, Value x, Value y) {
  if (name == "add") {
    return x + y;
  }
  if (name == "subtract") {
    return x - y;
  }
  if (name == "multiply") {
    return x * y;
  }
  return name == "negate" ? std::optional<Value>(-x) : std::nullopt;
}

/// The value of a call in doubles, if it is plain arithmetic and its operands are literals.
std::optional<double> literal_value(const Workspace& workspace, const Expression& call) {
  if (call.operands.empty() || !library::is_number(call.type)) {
    return std::nullopt;
  }
  const std::string_view name = library::functions()[call.index].name;
  const std::optional<double> x = workspace.fold(call.operands.front());
  const std::optional<double> y = workspace.fold(call.operands.back());
  if (!x || !y) {
    return std::nullopt;
  }
  if (call.type != int_type) {
    return name == "divide" ? *x / *y : literal_arithmetic(name, *x, *y);
  }
  const auto whole =
      literal_arithmetic<std::int64_t>(name, schema::saturate(*x), schema::saturate(*y));
  return whole ? std::optional<double>(static_cast<std::int32_t>(*whole)) : std::nullopt;
}

ExpressionId add_call(Workspace& workspace, Expression call) {
  if (call.kind != ExpressionKind::Function) {
    call.index = none;
    return workspace.add(std::move(call));
  }
  if (std::optional<Constant> whole = gather_constants(workspace, call)) {
    return workspace.constant(call.type, std::move(*whole), call.span);
  }
  const std::optional<double> literal = literal_value(workspace, call);
  const ExpressionId result = workspace.add(std::move(call));
  if (literal) {
    workspace.literals.emplace(result, *literal);
  }
  return result;
}

/// The first argument that is too large for an int, and that the function would have taken as an
/// int if it were smaller; or `none`. There is one in `count + 3000000001`, but not in `sqrt` of
/// it.
ExpressionId find_oversized_int(const Workspace& workspace, const library::Function& function,
                                const std::vector<Argument>& arguments, std::vector<Type> types) {
  std::vector<std::size_t> suspects;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (workspace.oversized.contains(arguments[i].value)) {
      suspects.push_back(i);
      types[i] = int_type;
    }
  }
  const std::optional<library::Signature> signature =
      function.typing.match({workspace.system(), types, workspace.longest_row_name});
  for (const std::size_t i : suspects) {
    if (signature && signature->operands[i] == int_type && !holds_floats(signature->result)) {
      return arguments[i].value;
    }
  }
  return none;
}

}  // namespace

std::optional<library::Signature> Workspace::match(const library::Function& function,
                                                   const std::vector<Type>& types, Span span) {
  for (const Type& type : types) {
    measure_rows(*this, type);
  }
  std::optional<library::Signature> signature =
      function.typing.match({system(), types, longest_row_name});
  if (!signature) {
    fail(codes::argument_types, span, mismatch_message(*this, function, types));
  } else if (has_items(signature->result) &&
             layout_of(signature->result).depth > 2 * limits::type_depth) {
    fail(codes::too_deep, span,
         fmt::format("lists may only be nested {} deep", 2 * limits::type_depth));
    signature.reset();
  }
  return signature;
}

ExpressionId Workspace::apply(std::string_view name, const std::vector<Argument>& arguments,
                              Span span, Scope& scope) {
  const std::uint32_t index = library::find_function(name);
  const library::Function& function = library::functions()[index];
  if (std::string reason = refusal(function, scope); !reason.empty()) {
    return fail(codes::function_not_allowed, span, std::move(reason));
  }
  std::vector<Type> types;
  for (const Argument& argument : arguments) {
    if (argument.value == none) {
      return none;
    }
    types.push_back(type_of(argument.value));
  }
  const std::optional<library::Signature> signature = match(function, types, span);
  if (!signature) {
    return none;
  }
  Expression call{.kind = function.kind,
                  .type = signature->result,
                  .index = index,
                  .node = scope.node(),
                  .span = span};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    call.operands.push_back(convert(arguments[i], signature->operands[i], scope));
  }
  if (std::ranges::count(call.operands, none) > 0) {
    return none;
  }
  const ExpressionId result = add_call(*this, std::move(call));
  const ExpressionId large =
      oversized.empty() ? none : find_oversized_int(*this, function, arguments, types);
  if (large == none) {
    return result;
  }
  // Arithmetic on literals keeps its digits, so what matters is where its result goes.
  if (literals.contains(result)) {
    oversized.emplace(result, oversized.at(large));
    return result;
  }
  return unless_oversized(large);
}

}  // namespace gsg::compiler::expression
