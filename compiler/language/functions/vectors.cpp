#include "compiler/ir/part.hpp"
#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

ir::Value lower_dot(const Call& call) {
  return call.give({dot(call.parts(0), call.parts(1))});
}

std::optional<Signature> match_cross(const Arguments& arguments) {
  using enum TypeKind;
  return arguments.types[0].kind == Vec2 ? match_fixed<Float, Vec2, Vec2>(arguments)
                                         : match_fixed<Vec3, Vec3, Vec3>(arguments);
}

ir::Value lower_cross(const Call& call) {
  const Parts a = call.parts(0);
  const Parts b = call.parts(1);
  return call.give(a.size() == 2 ? Parts{a[0] * b[1] - a[1] * b[0]} : cross(a, b));
}

std::optional<Signature> match_length(const Arguments& arguments) {
  if (is_sequence(arguments.types[0])) {
    return Signature{arguments.types, int_type};
  }
  return match_measure(arguments);
}

ir::Value lower_length(const Call& call) {
  if (has_items(call.type(0))) {
    return {call.result, {ir::Part(call.builder, call.operands[0]).count()}};
  }
  if (is_text(call.type(0))) {
    return {call.result, {call.builder.compute(ir::Op::TextLength, call.place(0))}};
  }
  return call.give({norm(call.parts(0))});
}

ir::Value lower_length_squared(const Call& call) {
  const Parts vector = call.parts(0);
  return call.give({dot(vector, vector)});
}

ir::Value lower_distance(const Call& call) {
  return call.give({norm(difference(call.parts(0), call.parts(1)))});
}

ir::Value lower_normalize(const Call& call) {
  return call.give(normalized(call.parts(0)));
}

ir::Value lower_clamp_length(const Call& call) {
  const Parts vector = call.parts(0);
  const Number length = norm(vector);
  const Number limit = greatest(call.scalar(1), 0.0);
  return call.give(scaled(vector, choose(limit < length, limit / length, 1.0)));
}

std::optional<Signature> match_vector_and_number(const Arguments& arguments) {
  const bool fits = is_vector(arguments.types[0]) && is_number(arguments.types[1]);
  return fits ? match_reals(arguments) : std::nullopt;
}

ir::Value lower_project(const Call& call) {
  const Parts unit = normalized(call.parts(1));
  return call.give(scaled(unit, dot(call.parts(0), unit)));
}

ir::Value lower_reflect(const Call& call) {
  const Parts vector = call.parts(0);
  const Parts normal = call.parts(1);
  const Number along = dot(vector, normal);
  return call.give(difference(vector, scaled(normal, along + along)));
}

/// Kahan's form, which stays accurate for the small angles at which acos does not.
ir::Value lower_angle_between(const Call& call) {
  const Parts a = scaled(call.parts(0), norm(call.parts(1)));
  const Parts b = scaled(call.parts(1), norm(call.parts(0)));
  const Number apart = norm(difference(a, b));
  const Number together = norm(sum(a, b));
  if (call.type(0).kind == TypeKind::Quat) {
    // A quaternion and its opposite are the same rotation, by twice the angle between the parts.
    return call.give({direction(least(apart, together), greatest(apart, together)) * 4.0});
  }
  return call.give({direction(apart, together) * 2.0});
}

std::optional<Signature> match_rotate(const Arguments& arguments) {
  using enum TypeKind;
  return arguments.types[0].kind == Vec2 ? match_fixed<Vec2, Vec2, Float>(arguments)
                                         : match_fixed<Vec3, Vec3, Quat>(arguments);
}

ir::Value lower_rotate(const Call& call) {
  const Parts v = call.parts(0);
  if (v.size() == 3) {
    return call.give(rotated(v, call.parts(1)));
  }
  const Number cos = cosine(call.scalar(1));
  const Number sin = sine(call.scalar(1));
  return call.give({v[0] * cos - v[1] * sin, v[0] * sin + v[1] * cos});
}

}  // namespace

std::vector<Function> vector_functions() {
  const std::vector<Parameter> pair{{"A"}, {"B"}};
  const std::vector<Parameter> value{{"Value"}};
  // clang-format off
  return {
      {"dot", "Dot", pair, "The dot product.", measure, lower_dot, 5},
      {"cross", "Cross", pair, "The cross product of two vec3s, or its z for two vec2s.",
       {"", match_cross}, lower_cross, 3},
      {"length", "Length", value,
       "The length of a vector, the items in a list, or the code points in a string.",
       {"a vector, a list or a string", match_length}, lower_length, 6},
      {"length_squared", "LengthSquared", value, "`dot(Value, Value)`, which needs no root.",
       measure, lower_length_squared, 5},
      // Games call a node of their own Distance so often that the name is left to them.
      {"distance", "DistanceBetween", pair, "`length(A - B)`.", measure, lower_distance, 9},
      {"normalize", "Normalize", value, "The same direction with a length of 1. Zero stays zero.",
       vectors, lower_normalize, 4},
      {"clamp_length", "ClampLength", {{"Value"}, {"Max"}}, "Shortens a vector to at most Max.",
       {"a vector and a number", match_vector_and_number}, lower_clamp_length, 4},
      {"project", "Project", {{"Value"}, {"Onto"}}, "The part of a vector that lies along another.",
       vectors, lower_project, 6},
      {"reflect", "Reflect", {{"Value"}, {"Normal"}},
       "Bounces a vector off a surface, whose Normal has a length of 1.",
       vectors, lower_reflect, 4},
      {"angle_between", "AngleBetween", pair,
       "The radians between two directions or two rotations, from 0 to pi.",
       measure, lower_angle_between, 45},
      {"rotate", "Rotate", {{"Value"}, {"Rotation"}},
       "Turns a vec3 by a quaternion, or a vec2 from x toward y by an angle in radians.",
       {"", match_rotate}, lower_rotate, 10},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
