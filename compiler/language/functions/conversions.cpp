// Conversions, the constructors of vectors and matrices, and their components.

#include <algorithm>

#include "compiler/ir/part.hpp"
#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

/// Cuts or pads. What is added comes from the identity, or is an opaque colour's alpha.
Parts resized(const Parts& parts, const Type& to) {
  const std::vector<double> padding = default_value(to).numbers;
  Parts result(padding.begin(), padding.end());
  if (to.kind == TypeKind::Color) {
    result.back() = 1.0;
  }
  if (!is_matrix(to)) {
    std::copy_n(parts.begin(), std::min(parts.size(), result.size()), result.begin());
    return result;
  }
  const std::size_t old_order = order_of(parts.size());
  const std::size_t order = order_of(result.size());
  for (std::size_t column = 0; column < std::min(order, old_order); ++column) {
    for (std::size_t row = 0; row < std::min(order, old_order); ++row) {
      result[column * order + row] = parts[column * old_order + row];
    }
  }
  return result;
}

ir::Value lower_conversion(const Call& call) {
  if (has_items(call.result) && !is_string_list(call.result)) {
    return ir::fitted(call.builder, call.operands[0],
                      with_capacities_of(call.result, call.type(0)));
  }
  if (is_sequence(call.result)) {
    // Strings and texts are laid out alike, so only the name of the type changes.
    return {with_capacities_of(call.result, call.type(0)), call.operands[0].parts};
  }
  if (has_components(call.type(0))) {
    return call.give(resized(call.parts(0), call.result));
  }
  const Number scalar = converted(call.scalar(0), component_type(call.result).kind);
  return call.give(Parts(component_count(call.result), scalar));
}

/// Its result is whatever the reader asked for, so this rule only carries capacities through.
std::optional<Signature> match_unchanged(const Arguments& arguments) {
  return Signature{arguments.types, arguments.types[0]};
}

template <TypeKind Kind>
std::optional<Signature> match_scalar_conversion(const Arguments& arguments) {
  const Type& from = arguments.types[0];
  const bool is_numbered = from.kind == TypeKind::Enum || from.kind == TypeKind::Key;
  if (!is_number(from) && (!is_numbered || Kind != TypeKind::Int)) {
    return std::nullopt;
  }
  return Signature{arguments.types, type_of_kind(Kind, arguments.system)};
}

Number is_not_zero(In x) {
  return negation(equals(x[0], 0.0));
}

template <TypeKind Kind>
std::optional<Signature> match_constructor(const Arguments& arguments) {
  Signature signature{.result = type_of_kind(Kind, arguments.system)};
  std::size_t count = 0;
  for (const Type& type : arguments.types) {
    if (!is_number(type) && !has_components(type)) {
      return std::nullopt;
    }
    signature.operands.push_back(is_number(type) ? arguments.system.real() : type);
    count += component_count(type);
  }
  const bool is_alone = arguments.types.size() == 1;
  const bool resizes = is_alone && has_components(arguments.types[0]) &&
                       is_matrix(arguments.types[0]) == is_matrix(signature.result);
  const bool spreads = count == 1 && is_vector(signature.result) && Kind != TypeKind::Quat;
  const bool lacks_alpha = count == 3 && Kind == TypeKind::Color;
  if (count == component_count(signature.result) || resizes || spreads || lacks_alpha) {
    return signature;
  }
  return std::nullopt;
}

ir::Value lower_constructor(const Call& call) {
  Parts all;
  for (const ir::Value& operand : call.operands) {
    const Parts parts = parts_of(operand);
    all.insert(all.end(), parts.begin(), parts.end());
  }
  return all.size() == 1 ? lower_conversion(call) : call.give(resized(all, call.result));
}

template <TypeKind Kind>
constexpr TypingRule scalar_conversion{"a number or a bool", match_scalar_conversion<Kind>};

template <TypeKind Kind>
constexpr TypingRule constructor{"as many components as it has, or one value to convert",
                                 match_constructor<Kind>};

std::vector<Parameter> components_named(const std::vector<std::string_view>& names, double last) {
  std::vector<Parameter> parameters;
  parameters.reserve(names.size());
  for (const std::string_view name : names) {
    parameters.push_back({name, name == names.back() ? last : 0, ParameterKind::Component});
  }
  return parameters;
}

template <std::size_t Index>
ir::Value lower_component(const Call& call) {
  return {call.result, {call.operands[0].parts[Index]}};
}

template <std::size_t Index>
Function component_reader(std::string_view name) {
  return {.name = name,
          .parameters = {{"Vector"}},
          .typing = measure,
          .lowering = lower_component<Index>,
          .cost = 0,
          .hidden = true};
}

}  // namespace

std::vector<Function> conversion_functions() {
  using enum TypeKind;
  const std::vector<Parameter> value{{"Value"}};
  const std::vector<Parameter> columns{{"Values", {}, ParameterKind::Repeated}};
  // clang-format off
  return {
      {.name = "convert", .parameters = value, .typing = {"", match_unchanged},
       .lowering = lower_conversion, .hidden = true},
      {"bool", "ToBool", value, "Whether a number is not zero.",
       scalar_conversion<Bool>, each<is_not_zero>, 2},
      {"int", "ToInt", value,
       "Cuts toward zero, stopping at the ends of the int range; `nan` gives 0. An enum value or "
       "a row gives its position.", scalar_conversion<Int>, lower_conversion},
      {"float", "ToFloat", value, "The nearest float.", scalar_conversion<Float>, lower_conversion},
      {"double", "ToDouble", value, "The number as a double.",
       scalar_conversion<Double>, lower_conversion},
      {"vec2", "Vec2", components_named({"X", "Y"}, 0),
       "A vector of two numbers, of one number twice, or of the start of a longer vector.",
       constructor<Vec2>, lower_constructor, 0},
      {"vec3", "Vec3", components_named({"X", "Y", "Z"}, 0),
       "A vector of numbers and shorter vectors. One vector is cut, or padded with zeros.",
       constructor<Vec3>, lower_constructor, 0},
      {"vec4", "Vec4", components_named({"X", "Y", "Z", "W"}, 0), "As `vec3`, with four.",
       constructor<Vec4>, lower_constructor, 0},
      {"quat", "Quat", components_named({"X", "Y", "Z", "W"}, 1),
       "A quaternion of these components, which are not normalized.",
       constructor<Quat>, lower_constructor, 0},
      {"color", "Color", components_named({"R", "G", "B", "A"}, 1),
       "A colour. With three components it is opaque.", constructor<Color>, lower_constructor, 0},
      {"mat2", "Mat2", columns, "As `mat4`, with 4 numbers or 2 columns.",
       constructor<Mat2>, lower_constructor, 0},
      {"mat3", "Mat3", columns, "As `mat4`, with 9 numbers or 3 columns.",
       constructor<Mat3>, lower_constructor, 0},
      {"mat4", "Mat4", columns,
       "A matrix of 16 numbers, column by column, or of 4 columns. One matrix is cut, or padded "
       "from the identity.", constructor<Mat4>, lower_constructor, 0},
      component_reader<0>("x"),
      component_reader<1>("y"),
      component_reader<2>("z"),
      component_reader<3>("w"),
  };
  // clang-format on
}

}  // namespace gsg::compiler::library
