// Functions of numbers, which also apply to each component of a vector.

#include <limits>
#include <numbers>

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

using ir::Op;

Number minimum(In x) {
  return least(x[0], x[1]);
}

Number maximum(In x) {
  return greatest(x[0], x[1]);
}

Number clamp_to_range(In x) {
  return clamped(x[0], x[1], x[2]);
}

Number clamp_to_unit(In x) {
  return clamped(x[0], 0.0, 1.0);
}

Number without_sign(In x) {
  return absolute(x[0]);
}

Number sign_alone(In x) {
  if (x[0].kind() == TypeKind::Int) {
    return clamped(x[0], -1.0, 1.0);
  }
  return choose(0.0 < x[0], 1.0, choose(x[0] < 0.0, -1.0, x[0]));
}

template <Op OfFloat, Op OfDouble>
Number whole(In x) {
  return rounded(OfFloat, OfDouble, x[0]);
}

Number fraction(In x) {
  return x[0] - whole<Op::FloorF32, Op::FloorF64>(x);
}

/// The difference of two ints may not fit an int, so this works in doubles, where every step is
/// exact.
Number wrapped_int(In x) {
  const Number value = converted(x[0], TypeKind::Double);
  const Number low = converted(x[1], TypeKind::Double);
  const Number width = converted(x[2], TypeKind::Double) - low;
  const Number turns = rounded(Op::FloorF32, Op::FloorF64, (value - low) / width);
  const Number zero_or_fault_if_empty = 0.0 % (x[2] - x[1]);
  return converted(value - turns * width, TypeKind::Int) + zero_or_fault_if_empty;
}

Number wrapped(In x) {
  if (x[0].kind() == TypeKind::Int) {
    return wrapped_int(x);
  }
  // A value just short of Min comes round to just short of Max, which can round to Max itself.
  const Number result = x[1] + (x[0] - x[1]) % (x[2] - x[1]);
  const Number reaches_max = choose(x[1] < x[2], x[2] <= result, result <= x[2]);
  return choose(reaches_max, x[1], result);
}

std::optional<Signature> match_real_test(const Arguments& arguments) {
  std::optional<Signature> signature = match_reals(arguments);
  if (signature) {
    signature->result = bool_type;
  }
  return signature;
}

Number is_not_a_number(const Number& x) {
  return negation(equals(x, x));
}

Number is_infinite(const Number& x) {
  return equals(absolute(x), std::numeric_limits<double>::infinity());
}

template <Number (*Test)(const Number&)>
ir::Value any_component(const Call& call) {
  const Parts parts = call.parts(0);
  Number any = Test(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    any = Number(TypeKind::Int, Op::OrI32, {any, Test(parts[i])});
  }
  return call.give({any});
}

Number square_root_of(In x) {
  return root(x[0]);
}

Number power_of(In x) {
  return raised(x[0], x[1]);
}

Number angle_of_point(In x) {
  return direction(x[0], x[1]);
}

Number in_degrees(In x) {
  return x[0] * (180 / std::numbers::pi);
}

Number in_radians(In x) {
  return x[0] * (std::numbers::pi / 180);
}

template <schema::MathFunction Which>
Number math_of(In x) {
  return math(Which, x[0]);
}

/// One opcode, but as slow as this many plain ones.
constexpr std::uint32_t math_cost = 10;

template <schema::MathFunction Which>
Function math_function(std::string_view name, std::string_view node_type, std::string_view doc) {
  return {name, node_type, {{"Value"}}, doc, reals, each<math_of<Which>>, math_cost};
}

template <Op Opcode>
Number of_bits(In x) {
  return {TypeKind::Int, Opcode, x};
}

Number flipped_bits(In x) {
  return -1.0 - x[0];
}

}  // namespace

std::vector<Function> arithmetic_functions() {
  const std::vector<Parameter> value{{"Value"}};
  const std::vector<Parameter> ranged{{"Value"}, {"Min"}, {"Max"}};
  constexpr TypingRule real_test{"a number or a vector", match_real_test};
  // clang-format off
  return {
      {"min", "Min", {{"A"}, {"B"}},
       "The lesser; A if either is `nan`. `min(List)` and `min(x in List, Value)` give the least, "
       "or 0 for no items.",
       numbers, each<minimum>},
      {"max", "Max", {{"A"}, {"B"}},
       "The greater; A if either is `nan`. It takes a list as `min` does.",
       numbers, each<maximum>},
      {"clamp", "Clamp", ranged, "The nearest value from Min to Max. Max wins if they cross.",
       numbers, each<clamp_to_range>, 2},
      {"saturate", "Saturate", value, "The nearest value from 0 to 1.",
       reals, each<clamp_to_unit>, 2},
      {"wrap", "Wrap", ranged,
       "Brings a value round to between Min and Max, Max excluded. Ints fault if those are equal.",
       numbers, each<wrapped>, 10, Faults::OnInts},
      {"abs", "Abs", value, "The value without its sign. The lowest int gives the highest.",
       numbers, each<without_sign>},
      {"sign", "Sign", value, "-1, 0 or 1.", numbers, each<sign_alone>, 4},
      {"floor", "Floor", value, "Rounds down, and keeps the type.",
       numbers, each<whole<Op::FloorF32, Op::FloorF64>>},
      {"ceil", "Ceil", value, "Rounds up, and keeps the type.",
       numbers, each<whole<Op::CeilF32, Op::CeilF64>>},
      {"round", "Round", value, "Rounds to the nearest, halves away from zero, and keeps the type.",
       numbers, each<whole<Op::RoundF32, Op::RoundF64>>},
      {"trunc", "Trunc", value, "Rounds toward zero, and keeps the type.",
       numbers, each<whole<Op::TruncF32, Op::TruncF64>>},
      {"fract", "Fract", value, "`Value - floor(Value)`.", reals, each<fraction>, 2},
      {"is_nan", "IsNan", value, "Whether it, or any component, is not a number.",
       real_test, any_component<is_not_a_number>, 2},
      {"is_inf", "IsInf", value, "Whether it, or any component, is infinite.",
       real_test, any_component<is_infinite>, 2},
  };
  // clang-format on
}

std::vector<Function> exponential_functions() {
  using enum schema::MathFunction;
  // clang-format off
  return {
      {"sqrt", "Sqrt", {{"Value"}}, "The square root.", reals, each<square_root_of>, 2},
      math_function<Cbrt>("cbrt", "Cbrt", "The cube root."),
      {"pow", "Pow", {{"Base"}, {"Exponent"}}, "Base to the power of Exponent.",
       reals, each<power_of>, 2 * math_cost},
      math_function<Exp>("exp", "Exp", "e to the power of the value."),
      // Log is the flow node that writes a message.
      math_function<Log>("log", "NaturalLog", "The logarithm to base e."),
      math_function<Log2>("log2", "Log2", "The logarithm to base 2."),
      math_function<Log10>("log10", "Log10", "The logarithm to base 10."),
  };
  // clang-format on
}

std::vector<Function> trigonometry_functions() {
  using enum schema::MathFunction;
  // clang-format off
  return {
      math_function<Sin>("sin", "Sin", "The sine of an angle in radians."),
      math_function<Cos>("cos", "Cos", "The cosine of an angle in radians."),
      math_function<Tan>("tan", "Tan", "The tangent of an angle in radians."),
      math_function<Asin>("asin", "Asin", "The angle with this sine, from -pi/2 to pi/2."),
      math_function<Acos>("acos", "Acos", "The angle with this cosine, from 0 to pi."),
      math_function<Atan>("atan", "Atan", "The angle with this tangent, from -pi/2 to pi/2."),
      {"atan2", "Atan2", {{"Y"}, {"X"}}, "The angle of the point (X, Y), from -pi to pi.",
       reals, each<angle_of_point>, math_cost},
      math_function<Sinh>("sinh", "Sinh", "The hyperbolic sine."),
      math_function<Cosh>("cosh", "Cosh", "The hyperbolic cosine."),
      math_function<Tanh>("tanh", "Tanh", "The hyperbolic tangent."),
      math_function<Asinh>("asinh", "Asinh", "The inverse of `sinh`."),
      math_function<Acosh>("acosh", "Acosh", "The inverse of `cosh`."),
      math_function<Atanh>("atanh", "Atanh", "The inverse of `tanh`."),
      {"degrees", "Degrees", {{"Value"}}, "Radians as degrees.", reals, each<in_degrees>},
      {"radians", "Radians", {{"Value"}}, "Degrees as radians.", reals, each<in_radians>},
  };
  // clang-format on
}

std::vector<Function> bit_functions() {
  using enum TypeKind;
  const std::vector<Parameter> value{{"Value"}};
  const std::vector<Parameter> pair{{"A"}, {"B"}};
  const std::vector<Parameter> shifted{{"Value"}, {"Count"}};
  constexpr TypingRule one = fixed<Int, Int>;
  constexpr TypingRule two = fixed<Int, Int, Int>;
  // clang-format off
  return {
      {"bit_and", "BitAnd", pair, "The bits that are set in both.", two, each<of_bits<Op::AndI32>>},
      {"bit_or", "BitOr", pair, "The bits that are set in either.", two, each<of_bits<Op::OrI32>>},
      {"bit_xor", "BitXor", pair, "The bits that differ.", two, each<of_bits<Op::XorI32>>},
      {"bit_not", "BitNot", value, "Flips every bit.", one, each<flipped_bits>},
      {"shift_left", "ShiftLeft", shifted, "Shifts left by `Count % 32` bits.",
       two, each<of_bits<Op::ShiftLeftI32>>},
      {"shift_right", "ShiftRight", shifted, "Shifts right by `Count % 32` bits, keeping the sign.",
       two, each<of_bits<Op::ShiftRightI32>>},
      {"leading_zeros", "LeadingZeros", value, "The zeros above the highest set bit; 32 for 0.",
       one, each<of_bits<Op::LeadingZeros>>},
      {"trailing_zeros", "TrailingZeros", value, "The zeros below the lowest set bit; 32 for 0.",
       one, each<of_bits<Op::TrailingZeros>>},
      {"bit_count", "BitCount", value, "The number of bits that are set.",
       one, each<of_bits<Op::CountOnes>>},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
