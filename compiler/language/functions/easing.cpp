// Robert Penner's easing curves. Each is arranged to give exactly 0 and 1 at its ends.

#include "compiler/language/functions/easing.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

using Curve = Number (*)(const Number& t);

Number quad_curve(const Number& t) {
  return t * t;
}

Number cubic_curve(const Number& t) {
  return t * t * t;
}

Number quart_curve(const Number& t) {
  return quad_curve(t * t);
}

Number quint_curve(const Number& t) {
  return quart_curve(t) * t;
}

Number sine_curve(const Number& t) {
  return sine(t * (std::numbers::pi / 2));
}

Number expo_curve(const Number& t) {
  return choose(0.0 < t, raised(2.0, (t - 1.0) * 10.0), 0.0);
}

Number circ_curve(const Number& t) {
  return 1.0 - root(1.0 - t * t);
}

/// This much pull goes 10% past the end.
constexpr double back_pull = 1.70158;

Number pulled_back(const Number& t, double pull) {
  return t * t * (t + (t - 1.0) * pull);
}

Number back_curve(const Number& t) {
  return pulled_back(t, back_pull);
}

Number back_half_curve(const Number& t) {
  return pulled_back(t, back_pull * 1.525);
}

Number sprung(const Number& t, double period) {
  return expo_curve(t) * cosine((t - 1.0) * (2 * std::numbers::pi / period));
}

Number elastic_curve(const Number& t) {
  return sprung(t, 0.3);
}

Number elastic_half_curve(const Number& t) {
  return sprung(t, 0.45);
}

/// Four parabolas that meet at a height of 1, so the curve is the lowest of them.
Number bounce_curve(const Number& t) {
  const Number x = t * 2.75;
  Number height = x * x;
  height = least(height, quad_curve(x - 1.5) + 0.75);
  height = least(height, quad_curve(x - 2.25) + 0.9375);
  return least(height, quad_curve(x - 2.625) + 0.984375);
}

struct CurveFamily {
  /// In, out, and in and out.
  std::array<std::string_view, 3> names;
  Curve curve;
  /// Whether `curve` is the out form rather than the in form.
  bool is_out = false;
  /// Replaces `curve` in the halves of the in-and-out form.
  Curve half = nullptr;
};

constexpr std::array<CurveFamily, 10> curve_families{{
    {{"sine_in", "sine_out", "sine_in_out"}, sine_curve, true},
    {{"quad_in", "quad_out", "quad_in_out"}, quad_curve},
    {{"cubic_in", "cubic_out", "cubic_in_out"}, cubic_curve},
    {{"quart_in", "quart_out", "quart_in_out"}, quart_curve},
    {{"quint_in", "quint_out", "quint_in_out"}, quint_curve},
    {{"expo_in", "expo_out", "expo_in_out"}, expo_curve},
    {{"circ_in", "circ_out", "circ_in_out"}, circ_curve},
    {{"back_in", "back_out", "back_in_out"}, back_curve, false, back_half_curve},
    {{"elastic_in", "elastic_out", "elastic_in_out"}, elastic_curve, false, elastic_half_curve},
    {{"bounce_in", "bounce_out", "bounce_in_out"}, bounce_curve, true},
}};

Number oriented(Curve curve, bool is_mirrored, const Number& t) {
  return is_mirrored ? 1.0 - curve(1.0 - t) : curve(t);
}

Number eased_both_ways(const CurveFamily& family, const Number& t) {
  const Number from_end = least(t, 1.0 - t);
  const Curve curve = family.half != nullptr ? family.half : family.curve;
  const Number half = oriented(curve, family.is_out, from_end + from_end) * 0.5;
  return choose(t < 0.5, half, 1.0 - half);
}

Number eased(std::string_view name, const Number& t) {
  for (const CurveFamily& family : curve_families) {
    if (name == family.names[2]) {
      return eased_both_ways(family, t);
    }
    if (name == family.names[0] || name == family.names[1]) {
      return oriented(family.curve, (name == family.names[1]) != family.is_out, t);
    }
  }
  return t;
}

ir::Value lower_curve(const Call& call) {
  Parts parts = call.parts(0);
  for (Number& part : parts) {
    part = eased(call.function.name, clamped(part, 0.0, 1.0));
  }
  return call.give(parts);
}

std::vector<std::string_view> list_curves() {
  std::vector<std::string_view> names{"linear"};
  for (const CurveFamily& family : curve_families) {
    names.insert(names.end(), family.names.begin(), family.names.end());
  }
  return names;
}

}  // namespace

const std::vector<std::string_view>& ease_curves() {
  static const std::vector<std::string_view> names = list_curves();
  return names;
}

bool is_ease_curve(std::string_view name) {
  return std::ranges::find(ease_curves(), name) != ease_curves().end();
}

ir::Operand lower_ease(ir::Builder& builder, std::string_view curve, const Type& real,
                       ir::Operand progress) {
  return eased(curve, Number(real.kind, progress)).emit(builder);
}

std::vector<Function> easing_functions() {
  std::vector<Function> family{
      {"ease",
       "Ease",
       {{"Progress"}, {"Curve", {}, ParameterKind::Curve}},
       "Bends a Progress, clamped to 0 to 1, by a curve: `ease(t, quad_in)` is `quad_in(t)`. An "
       "`_in` curve starts slowly, an `_out` curve ends slowly, and an `_in_out` curve does both.",
       reals}};
  for (const std::string_view name : ease_curves()) {
    family.push_back({name, "", {{"Progress"}}, "A curve for `ease`.", reals, lower_curve, 12});
  }
  return family;
}

}  // namespace gsg::compiler::library
