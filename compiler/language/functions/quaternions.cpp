// Quaternions are (x, y, z, w), and turn anticlockwise about their axis in a right-handed space.

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

Parts imaginary(const Parts& q) {
  return {q[0], q[1], q[2]};
}

Parts with_real(Parts axis, const Number& w) {
  axis.push_back(w);
  return axis;
}

ir::Value lower_conjugate(const Call& call) {
  return call.give(conjugate(call.parts(0)));
}

ir::Value lower_axis_angle(const Call& call) {
  const Number half = call.scalar(1) * 0.5;
  return call.give(with_real(scaled(normalized(call.parts(0)), sine(half)), cosine(half)));
}

ir::Value lower_rotation_angle(const Call& call) {
  const Parts q = call.parts(0);
  return call.give({direction(norm(imaginary(q)), q[3]) * 2.0});
}

ir::Value lower_rotation_axis(const Call& call) {
  const Parts axis = imaginary(call.parts(0));
  return call.give(choose_parts(0.0 < dot(axis, axis), normalized(axis), {1.0, 0.0, 0.0}));
}

ir::Value lower_euler(const Call& call) {
  Parts s;
  Parts c;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Number half = call.scalar(axis) * 0.5;
    s.push_back(sine(half));
    c.push_back(cosine(half));
  }
  const Parts turn{s[0] * c[1], c[0] * s[1], s[0] * s[1], c[0] * c[1]};
  return call.give({turn[0] * c[2] + turn[1] * s[2], turn[1] * c[2] - turn[0] * s[2],
                    turn[3] * s[2] - turn[2] * c[2], turn[3] * c[2] + turn[2] * s[2]});
}

/// Some direction at right angles to `v`, which is not zero.
Parts perpendicular(const Parts& v) {
  return choose_parts(absolute(v[2]) < absolute(v[0]), {-v[1], v[0], 0.0},
                      {Number(0.0).as(v[0].kind()), -v[2], v[1]});
}

/// Below this, the square of a sum or product of unit vectors is rounding and has no direction.
constexpr double negligible_square = 1e-12;

ir::Value lower_rotation_between(const Call& call) {
  const Parts from = normalized(call.parts(0));
  const Parts halfway = sum(from, normalized(call.parts(1)));
  const Parts general = with_real(cross(from, halfway), dot(halfway, halfway) * 0.5);
  const Parts half_turn = with_real(perpendicular(from), 0.0);
  const Number is_opposite = dot(halfway, halfway) < negligible_square;
  return call.give(normalized(choose_parts(is_opposite, half_turn, general)));
}

ir::Value lower_look_rotation(const Call& call) {
  const Parts ahead = call.parts(0);
  const Parts z = choose_parts(0.0 < dot(ahead, ahead), normalized(ahead), {0.0, 0.0, 1.0});
  const Parts side = cross(normalized(call.parts(1)), z);
  const Parts x =
      normalized(choose_parts(dot(side, side) < negligible_square, perpendicular(z), side));
  return call.give(rotation_of_axes(x, cross(z, x), z));
}

ir::Value lower_slerp(const Call& call) {
  return call.give(slerp(call.parts(0), call.parts(1), call.scalar(2)));
}

}  // namespace

Parts quaternion_product(const Parts& a, const Parts& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
          a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
          a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
          a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

/// Subtracting from zero keeps a zero positive, so that text doesn't show "-0".
Parts conjugate(const Parts& rotation) {
  return {0.0 - rotation[0], 0.0 - rotation[1], 0.0 - rotation[2], rotation[3]};
}

Parts rotated(const Parts& vector, const Parts& rotation) {
  const Parts axis = imaginary(rotation);
  const Parts swing = cross(axis, vector);
  const Parts twice = sum(swing, swing);
  return sum(sum(vector, scaled(twice, rotation[3])), cross(axis, twice));
}

Parts slerp(const Parts& from, const Parts& to, const Number& progress) {
  const Number alignment = dot(from, to);
  const Number angle = math(schema::MathFunction::Acos, least(absolute(alignment), 1.0));
  const Number spread = sine(angle);
  const Number is_apart = 0.0 < spread;
  const Number rest = 1.0 - progress;
  const Number from_weight = choose(is_apart, sine(rest * angle) / spread, rest);
  const Number to_weight = choose(is_apart, sine(progress * angle) / spread, progress);
  // The opposite quaternion is the same rotation, reached the short way round.
  const Number signed_weight = choose(alignment < 0.0, -to_weight, to_weight);
  return sum(scaled(from, from_weight), scaled(to, signed_weight));
}

/// Each candidate is the quaternion times one of its components. The signs of the diagonal pick
/// one whose component is far from zero.
Parts rotation_of_axes(const Parts& x, const Parts& y, const Parts& z) {
  const Number xy = x[1] + y[0];
  const Number xz = z[0] + x[2];
  const Number yz = y[2] + z[1];
  const Number wx = y[2] - z[1];
  const Number wy = z[0] - x[2];
  const Number wz = x[1] - y[0];
  const Number apart = x[0] - y[1];
  const Number together = x[0] + y[1];
  const Number below = 1.0 - z[2];
  const Number above = 1.0 + z[2];
  const Parts by_x_or_y =
      choose_parts(0.0 < apart, {below + apart, xy, xz, wx}, {xy, below - apart, yz, wy});
  const Parts by_z_or_w =
      choose_parts(together < 0.0, {xz, yz, above - together, wz}, {wx, wy, wz, above + together});
  return normalized(choose_parts(z[2] < 0.0, by_x_or_y, by_z_or_w));
}

std::vector<Function> quaternion_functions() {
  using enum TypeKind;
  const std::vector<Parameter> rotation{{"Rotation"}};
  // clang-format off
  return {
      {"axis_angle", "AxisAngle", {{"Axis"}, {"Angle"}},
       "The rotation by Angle radians about an Axis of any length. About z, it turns x toward y.",
       fixed<Quat, Vec3, Float>, lower_axis_angle, 9},
      {"euler", "Euler", {{"X", 0}, {"Y", 0}, {"Z", 0}},
       "The rotation by so many radians about z, then about x, and then about y.",
       fixed<Quat, Float, Float, Float>, lower_euler, 20},
      {"rotation_between", "RotationBetween", {{"From"}, {"To"}},
       "The shortest rotation that turns one direction into another.",
       fixed<Quat, Vec3, Vec3>, lower_rotation_between, 18},
      {"look_rotation", "LookRotation", {{"Forward"}, {"Up"}},
       "The rotation that turns z to Forward, and y as near to Up as it can.",
       fixed<Quat, Vec3, Vec3>, lower_look_rotation, 28},
      {"rotation_angle", "RotationAngle", rotation, "The radians by which it turns, up to 2 pi.",
       fixed<Float, Quat>, lower_rotation_angle, 17},
      {"rotation_axis", "RotationAxis", rotation,
       "The axis about which it turns; x if it doesn't turn.",
       fixed<Vec3, Quat>, lower_rotation_axis, 7},
      {"conjugate", "Conjugate", rotation, "The opposite rotation, if its length is 1.",
       fixed<Quat, Quat>, lower_conjugate},
      {"slerp", "Slerp", {{"From"}, {"To"}, {"Progress"}},
       "Turns from one rotation to another at an even speed, the short way round.",
       fixed<Quat, Quat, Quat, Float>, lower_slerp, 18},
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
