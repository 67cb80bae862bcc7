// Arithmetic and comparison operators.

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

std::optional<Signature> match_add(const Arguments& arguments) {
  const bool joins = is_text(arguments.types[0]) && is_text(arguments.types[1]);
  return joins ? match_text(arguments) : match_numbers(arguments);
}

ir::Value lower_add(const Call& call) {
  if (is_text(call.result)) {
    return lower_text(call);
  }
  return each_component(call, [](In x) { return x[0] + x[1]; });
}

std::optional<Signature> match_multiply(const Arguments& arguments) {
  const Type& left = arguments.types[0];
  const Type& right = arguments.types[1];
  const bool rotates = left.kind == TypeKind::Quat && right.kind == TypeKind::Vec3;
  const bool transforms = is_matrix(left) && is_vector(right) &&
                          order_of(component_count(left)) == component_count(right);
  if (rotates || transforms) {
    return Signature{arguments.types, right};
  }
  return match_numbers(arguments);
}

Number component_product(In x) {
  return x[0] * x[1];
}

ir::Value lower_multiply(const Call& call) {
  if (is_matrix(call.type(0)) && has_components(call.type(1))) {
    return call.give(matrix_product(call.parts(0), call.parts(1)));
  }
  if (call.type(0).kind == TypeKind::Quat && call.type(1).kind == TypeKind::Quat) {
    return call.give(quaternion_product(call.parts(0), call.parts(1)));
  }
  if (call.type(0).kind == TypeKind::Quat && call.type(1).kind == TypeKind::Vec3) {
    return call.give(rotated(call.parts(1), call.parts(0)));
  }
  return each_component(call, component_product);
}

Number component_difference(In x) {
  return x[0] - x[1];
}

Number component_quotient(In x) {
  return x[0] / x[1];
}

Number floored_quotient(In x) {
  return rounded(ir::Op::FloorF32, ir::Op::FloorF64, x[0] / x[1]);
}

Number floored_remainder(In x) {
  return x[0] % x[1];
}

Number opposite(In x) {
  return -x[0];
}

std::optional<Signature> match_equality(const Arguments& arguments) {
  const std::optional<Type> both = unify_all(arguments.types);
  if (!both) {
    return std::nullopt;
  }
  return Signature{{*both, *both}, bool_type};
}

ir::Value lower_equal(const Call& call) {
  return {call.result, {call.builder.equal(call.operands[0], call.operands[1])}};
}

ir::Value lower_not_equal(const Call& call) {
  const TypeKind kind = call.type(0).kind;
  if (kind <= TypeKind::Int || kind == TypeKind::Enum) {
    return call.give({Number(TypeKind::Int, ir::Op::UnequalI32, {call.scalar(0), call.scalar(1)})});
  }
  return call.give({negation(parts_of(lower_equal(call)).front())});
}

std::optional<Signature> match_ordering(const Arguments& arguments) {
  std::optional<Signature> signature = match_numbers(arguments);
  if (!signature || has_components(signature->result)) {
    return std::nullopt;
  }
  signature->result = bool_type;
  return signature;
}

Number is_less(In x) {
  return x[0] < x[1];
}

Number is_at_most(In x) {
  return x[0] <= x[1];
}

Number is_greater(In x) {
  return x[1] < x[0];
}

Number is_at_least(In x) {
  return x[1] <= x[0];
}

}  // namespace

std::vector<Function> operator_functions() {
  const std::vector<Parameter> pair{{"A"}, {"B"}};
  constexpr TypingRule addition{"numbers, vectors of one size, or two strings", match_add};
  constexpr TypingRule product{
      "numbers, vectors or matrices of one size, or a matrix or quaternion and then a vector",
      match_multiply};
  constexpr TypingRule equality{"two values of one type", match_equality};
  constexpr TypingRule ordering{"two numbers", match_ordering};
  // clang-format off
  return {
      {"add", "Add", pair, "`A + B`. It also joins two strings.", addition, lower_add},
      {"subtract", "Subtract", pair, "`A - B`.", numbers, each<component_difference>},
      {"multiply", "Multiply", pair,
       "`A * B`. Vectors multiply by component. A matrix or quaternion combines with another, "
       "applying B first, or transforms the vector B.", product, lower_multiply},
      {"multiply_components", "MultiplyComponents", pair,
       "Multiplies by component, even matrices and quaternions.", numbers, each<component_product>},
      {"divide", "Divide", pair, "`A / B`, which is never an int.",
       reals, each<component_quotient>},
      {"floor_divide", "FloorDivide", pair, "`A // B`, rounded down. Ints fault if B is zero.",
       numbers, each<floored_quotient>, 2, Faults::OnInts},
      {"modulo", "Modulo", pair, "`A % B`, which has the sign of B. Ints fault if B is zero.",
       numbers, each<floored_remainder>, 2, Faults::OnInts},
      {"negate", "Negate", {{"Value"}}, "`-Value`.", numbers, each<opposite>},
      {"equal", "Equal", pair, "`A == B`.", equality, lower_equal},
      {"not_equal", "NotEqual", pair, "`A != B`.", equality, lower_not_equal},
      {"less", "Less", pair, "`A < B`.", ordering, each<is_less>},
      {"less_or_equal", "LessOrEqual", pair, "`A <= B`.", ordering, each<is_at_most>},
      {"greater", "Greater", pair, "`A > B`.", ordering, each<is_greater>},
      {"greater_or_equal", "GreaterOrEqual", pair, "`A >= B`.", ordering, each<is_at_least>},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
