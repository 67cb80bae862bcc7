// Bools, and the functions that read only the operands that they need.

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

/// The arguments from `First` on are alternatives for the result, and those before are conditions.
template <std::ptrdiff_t First>
std::optional<Signature> match_alternatives(const Arguments& arguments) {
  const std::optional<Type> result =
      unify_all({arguments.types.begin() + First, arguments.types.end()});
  if (!result) {
    return std::nullopt;
  }
  Signature signature{std::vector<Type>(First, bool_type), *result};
  signature.operands.resize(arguments.types.size(), *result);
  return signature;
}

std::optional<Signature> match_any_test(const Arguments& arguments) {
  return Signature{arguments.types, bool_type};
}

Number logical_not(In x) {
  return negation(x[0]);
}

Number logical_xor(In x) {
  return {TypeKind::Int, ir::Op::XorI32, x};
}

Function lazy(ExpressionKind kind, Function function) {
  function.kind = kind;
  return function;
}

}  // namespace

std::vector<Function> logic_functions() {
  using enum TypeKind;
  const std::vector<Parameter> pair{{"A"}, {"B"}};
  constexpr TypingRule bools = fixed<Bool, Bool, Bool>;
  constexpr TypingRule guarded{"a bool, and then values of one type", match_alternatives<1>};
  // clang-format off
  return {
      {"not", "Not", {{"Value"}}, "`not Value`.", fixed<Bool, Bool>, each<logical_not>},
      {"xor", "Xor", pair, "Whether exactly one of them is true.", bools, each<logical_xor>},
      lazy(ExpressionKind::And,
           {"and", "And", pair, "`A and B`. It reads B only if A is true.", bools}),
      lazy(ExpressionKind::Or,
           {"or", "Or", pair, "`A or B`. It reads B only if A is false.", bools}),
      lazy(ExpressionKind::Select,
           {"select", "Select", {{"Condition"}, {"IfTrue"}, {"IfFalse"}},
            "One of two values. The other is not read.", guarded}),
      lazy(ExpressionKind::Gate,
           {"gate", "", {{"Open"}, {"Value"}},
            "As the Gate node of a dataflow graph: Value while open, and otherwise empty.", guarded}),
      lazy(ExpressionKind::First,
           {"first", "First", {{"Values", {}, ParameterKind::Repeated}},
            "In a dataflow graph, the first value that is not empty.",
            {"values of one type", match_alternatives<0>}}),
      lazy(ExpressionKind::IsEmpty,
           {"is_empty", "IsEmpty", {{"Value"}},
            "In a dataflow graph, whether a value is empty. Zero, false and \"\" are not.",
            {"", match_any_test}}),
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
