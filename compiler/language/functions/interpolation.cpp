#include <cstdint>
#include <limits>

#include "compiler/language/functions/easing.hpp"
#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

Number progress_between(In x) {
  return (x[2] - x[0]) / (x[1] - x[0]);
}

Number remapped(In x) {
  return blend({x[3], x[4], progress_between({x[1], x[2], x[0]})});
}

Number smooth_progress(In x) {
  const Number t = clamped(progress_between(x), 0.0, 1.0);
  return t * t * (3.0 - (t + t));
}

std::optional<Signature> match_move_toward(const Arguments& arguments) {
  std::optional<Signature> signature = match_numbers(arguments);
  if (!signature || is_matrix(signature->result) || !is_number(arguments.types[2])) {
    return std::nullopt;
  }
  signature->operands[0] = signature->operands[1] = signature->result;
  return signature;
}

/// `step` is not negative. Where an int's reach would wrap, it stops at the end of the range.
Number moved_scalar(const Number& from, const Number& to, const Number& step) {
  const Number lowest = from - step;
  const Number highest = from + step;
  if (from.kind() != TypeKind::Int) {
    return clamped(to, lowest, highest);
  }
  using Int = std::numeric_limits<std::int32_t>;
  return clamped(to, choose(lowest <= from, lowest, Int::min()),
                 choose(from <= highest, highest, Int::max()));
}

ir::Value lower_move_toward(const Call& call) {
  const Parts from = call.parts(0);
  const Parts to = call.parts(1);
  const Number step = greatest(call.scalar(2), 0.0);
  if (from.size() == 1) {
    return call.give({moved_scalar(from[0], to[0], step)});
  }
  const Parts offset = difference(to, from);
  const Number distance = norm(offset);
  return call.give(choose_parts(distance <= step, to, sum(from, scaled(offset, step / distance))));
}

}  // namespace

Number blend(In from_to_progress) {
  const Number& from = from_to_progress[0];
  return from + (from_to_progress[1] - from) * from_to_progress[2];
}

ir::Value lower_blend(ir::Builder& builder, const ir::Value& from, const ir::Value& to,
                      ir::Operand progress) {
  const std::uint32_t function = find_function(from.type.kind == TypeKind::Quat ? "slerp" : "lerp");
  return lower(function, builder, from.type, {from, to, {component_type(from.type), {progress}}});
}

std::vector<Function> interpolation_functions() {
  const std::vector<Parameter> placed{{"From"}, {"To"}, {"Value"}};
  // clang-format off
  return {
      {"lerp", "Lerp", {{"From"}, {"To"}, {"Progress"}},
       "From at a Progress of 0 and To at 1, in a straight line. It doesn't clamp.",
       reals, each<blend>, 3},
      {"inverse_lerp", "InverseLerp", placed,
       "The Progress at which `lerp` gives Value. It doesn't clamp.",
       reals, each<progress_between>, 3},
      {"remap", "Remap", {{"Value"}, {"FromMin"}, {"FromMax"}, {"ToMin", 0}, {"ToMax", 1}},
       "Moves a value from one range to the same place in another. It doesn't clamp.",
       reals, each<remapped>, 6},
      {"smooth_step", "SmoothStep", placed,
       "0 up to From and 1 from To on, with an S-shaped curve between.",
       reals, each<smooth_progress>, 9},
      {"move_toward", "MoveToward", {{"From"}, {"To"}, {"Step"}},
       "Goes straight toward To by at most Step, and stops exactly on it. A Step below 0 is 0.",
       {"two numbers or vectors, and then a number", match_move_toward}, lower_move_toward, 5},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
