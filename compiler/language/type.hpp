#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schema/format/format.hpp"

namespace gsg::compiler {

using schema::none;

enum class TypeKind : std::uint8_t {
  Bool,
  Int,
  Float,
  Double,
  String,
  Text,
  Vec2,
  Vec3,
  Vec4,
  Quat,
  Color,
  Mat2,
  Mat3,
  Mat4,
  Enum,
  Handle,
  Key,
};

inline constexpr std::uint32_t default_text_capacity = 64;
inline constexpr std::uint32_t default_list_capacity = 16;

/// Under `precision: double`, the name `float` means Double and every vector and matrix is `wide`.
struct Type {
  TypeKind kind = TypeKind::Int;
  /// This is a list, and the other members describe its items.
  bool is_list = false;
  /// The components of a vector, quaternion, colour or matrix are doubles.
  bool wide = false;
  /// An Enum or Handle in `System::types`, or a Key's table in `System::tables`.
  std::uint32_t definition = none;
  /// The most bytes that a String or Text holds.
  std::uint32_t text_capacity = 0;
  std::uint32_t list_capacity = 0;

  auto operator<=>(const Type&) const = default;
};

inline constexpr Type bool_type{.kind = TypeKind::Bool};
inline constexpr Type int_type{.kind = TypeKind::Int};
inline constexpr Type float_type{.kind = TypeKind::Float};
inline constexpr Type double_type{.kind = TypeKind::Double};

constexpr Type string_type(std::uint32_t capacity) {
  return {.kind = TypeKind::String, .text_capacity = capacity};
}

constexpr Type item_type(Type list) {
  list.is_list = false;
  list.list_capacity = 0;
  return list;
}

constexpr bool is_text(const Type& type) {
  return !type.is_list && (type.kind == TypeKind::String || type.kind == TypeKind::Text);
}

/// Strings and lists are handled whole, in memory. Every other value is a few scalars.
constexpr bool is_sequence(const Type& type) {
  return type.is_list || is_text(type);
}

/// A vector, quaternion, colour or matrix.
constexpr bool has_components(const Type& type) {
  return !type.is_list && type.kind >= TypeKind::Vec2 && type.kind <= TypeKind::Mat4;
}

/// The number of scalars in a value that is no sequence.
std::uint32_t component_count(const Type& type);
/// The type of each of those scalars.
Type component_type(const Type& type);
/// The bytes that a value takes in an instance, as program.fbs lays it out.
std::uint64_t size_of(const Type& type);
std::uint32_t alignment_of(const Type& type);

/// A value known at compile time, whose type is kept beside it. Only one member is in use.
struct Constant {
  /// One for each scalar. A double holds any bool, int, enum or key exactly, and the only handle
  /// that can be written is 0. A float is rounded when it is lowered, so it keeps its digits here.
  std::vector<double> numbers;
  std::string text;
  std::vector<Constant> items;

  bool operator==(const Constant&) const = default;
};

/// Zero, false, empty or identity.
Constant default_value(const Type& type);

}  // namespace gsg::compiler
