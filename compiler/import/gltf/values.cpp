#include "compiler/import/gltf/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/kit/expressions.hpp"
#include "compiler/import/kit/trees.hpp"

namespace gsg::compiler::import::gltf {
namespace {

constexpr std::array<TypeFacts, 10> type_facts{{
    {"bool", "bool", "Bool", 1},
    {"int", "int", "Int", 1},
    {"ref", "int", "Int", 1},
    {"float", "float", "Float", 1},
    {"float2", "vec2", "Vec2", 2},
    {"float3", "vec3", "Vec3", 3},
    {"float4", "vec4", "Vec4", 4},
    {"float2x2", "mat2", "Mat2", 4},
    {"float3x3", "mat3", "Mat3", 9},
    {"float4x4", "mat4", "Mat4", 16},
}};

/// The system's `Collection`, in its order.
constexpr std::array<std::string_view, 12> collections{
    "nothing", "nodes", "animations", "cameras",  "materials", "meshes",
    "scenes",  "skins", "lights",     "textures", "images",    "events"};
constexpr std::uint32_t items_per_collection = 1U << 24;

std::string spell_component(double component) {
  const bool is_small_whole = std::abs(component) < 1e9 && component == std::trunc(component) &&
                              (component != 0 || !std::signbit(component));
  return is_small_whole ? fmt::format("{}", static_cast<int>(component)) : float_literal(component);
}

Literal read_reference(const Tree& pointer, const Tree& asset, Diagnostics& diagnostics) {
  const std::vector<std::string> path = split_pointer(pointer);
  if (path.empty() || find_path(asset, path) == nullptr) {
    return type_default(SocketType::Ref);
  }
  const std::optional<std::uint32_t> index = as_index(path.back());
  const bool is_item = index && (path.size() == 2 || (path.size() == 4 && path[2] == "lights"));
  Literal reference = reference_to(is_item ? path[path.size() - 2] : "", index.value_or(0));
  if (reference.components[0] == 0) {
    diagnostics.report(
        codes::not_translated, pointer.span,
        fmt::format("a reference to '{}' is not supported, so it is null", pointer.text));
  }
  return reference;
}

double read_component(const Tree& written, SocketType type) {
  std::optional<double> component = to_number(written);
  if (type == SocketType::Bool) {
    component = exact_bool(&written);
  } else if (type == SocketType::Int) {
    component = exact_int(&written);
  } else if (written.is_null()) {
    // This is how JavaScript writes NaN.
    component = std::numeric_limits<double>::quiet_NaN();
  }
  if (!component) {
    throw Mistake{codes::malformed, written.span,
                  fmt::format("this is no value for the type {}", facts_of(type).signature)};
  }
  return *component;
}

}  // namespace

const TypeFacts& facts_of(SocketType type) {
  return type_facts.at(static_cast<std::size_t>(type));
}

std::optional<SocketType> type_with_signature(std::string_view signature) {
  for (std::size_t i = 0; i < type_facts.size(); ++i) {
    if (type_facts.at(i).signature == signature) {
      return static_cast<SocketType>(i);
    }
  }
  return std::nullopt;
}

Literal filled(SocketType type, double component) {
  return {type, std::vector<double>(facts_of(type).components, component)};
}

Literal type_default(SocketType type) {
  return filled(type, is_floating(type) ? std::numeric_limits<double>::quiet_NaN() : 0);
}

Literal read_literal(const Tree& holder, SocketType type, const Tree& asset,
                     Diagnostics& diagnostics) {
  const std::vector<Tree>& written = array_at(holder, "value");
  if (written.empty()) {
    return type_default(type);
  }
  if (written.size() != facts_of(type).components) {
    throw Mistake{codes::malformed, holder.find("value")->span,
                  fmt::format("a value of the type {} is an array of {}, not of {}",
                              facts_of(type).signature, facts_of(type).components, written.size())};
  }
  if (type == SocketType::Ref) {
    return read_reference(written[0], asset, diagnostics);
  }
  Literal literal{type};
  for (const Tree& component : written) {
    literal.components.push_back(read_component(component, type));
  }
  return literal;
}

std::string as_expression(const Literal& literal) {
  const double first = literal.components.front();
  if (literal.type == SocketType::Bool) {
    return first != 0 ? "true" : "false";
  }
  if (literal.type == SocketType::Float) {
    return float_literal(first);
  }
  if (!is_floating(literal.type)) {
    // The digits of the lowest int are too large for an int until they are negated.
    const auto whole = static_cast<std::int32_t>(first);
    const bool in_hex = first == -0x1p31 || (literal.type == SocketType::Ref && whole != 0);
    return in_hex ? fmt::format("0x{:08X}", static_cast<std::uint32_t>(whole))
                  : std::to_string(whole);
  }
  std::vector<std::string> components;
  std::ranges::transform(literal.components, std::back_inserter(components), spell_component);
  return call_of(facts_of(literal.type).name, components).text;
}

Tree as_list(const Literal& literal, Span span) {
  Tree components = list(span);
  for (const double component : literal.components) {
    components.items.push_back(plain(spell_component(component), span));
  }
  return components;
}

Tree as_default(const Literal& literal, Span span) {
  return literal.components.size() == 1 ? plain(as_expression(literal), span)
                                        : as_list(literal, span);
}

Tree as_declaration(const Literal& literal, Span span) {
  if (literal.components.size() == 1) {
    return as_default(literal, span);
  }
  Tree declaration = node_of_type(std::string(facts_of(literal.type).name), span);
  add(declaration, "default", as_list(literal, span));
  return declaration;
}

Literal reference_to(std::string_view collection, std::uint32_t index) {
  for (std::uint32_t kind = 1; kind < collections.size(); ++kind) {
    if (collections.at(kind) == collection && index < items_per_collection) {
      return filled(SocketType::Ref, kind * items_per_collection + index);
    }
  }
  return type_default(SocketType::Ref);
}

std::vector<std::string> split_pointer(const Tree& pointer) {
  const std::string& text = string_of(pointer);
  std::vector<std::string> segments;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[0] != '/' || (text[i] == '~' && text[i + 1] != '0' && text[i + 1] != '1')) {
      throw Mistake{codes::bad_pointer, pointer.span,
                    "a JSON pointer starts with '/', and has '~' only in '~0' and '~1'"};
    }
    if (text[i] == '/') {
      segments.emplace_back();
    } else {
      segments.back() += text[i];
    }
  }
  return segments;
}

std::optional<std::uint32_t> as_index(std::string_view segment) {
  if (segment.empty() || segment.size() > 9 || (segment.size() > 1 && segment[0] == '0') ||
      segment.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(std::stoul(std::string(segment)));
}

const Tree* find_path(const Tree& root, const std::vector<std::string>& segments) {
  const Tree* at = &root;
  for (const std::string& segment : segments) {
    const std::optional<std::uint32_t> index = as_index(segment);
    at = index && *index < at->items.size() ? &at->items[*index] : at->find(segment);
    if (at == nullptr) {
      break;
    }
  }
  return at;
}

}  // namespace gsg::compiler::import::gltf
