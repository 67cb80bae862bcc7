#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schema/format/format.hpp"

namespace gsg::compiler {

using schema::none;

/// Numbered as in program.fbs.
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
  List,
  Struct = List + 2,
  Map,
};

inline constexpr std::uint32_t default_text_capacity = 64;
inline constexpr std::uint32_t default_list_capacity = 16;

struct Shape;

/// Under `precision: double`, the name `float` means Double and every vector and matrix is `wide`.
struct Type {
  TypeKind kind = TypeKind::Int;
  /// The components of a vector, quaternion, colour or matrix are doubles.
  bool wide = false;
  /// An Enum, Handle or Struct in `System::types`, or a Key's table in `System::tables`. A map's
  /// entry is a Struct that has none.
  std::uint32_t definition = none;
  /// The most bytes of a String or Text, or items of a List or Map.
  std::uint32_t capacity = 0;
  /// What a List, Map or Struct holds. Equal shapes are interned as one, which is never freed, so
  /// types are cheap to copy and compare however deep they nest.
  const Shape* shape = nullptr;

  auto operator<=>(const Type&) const = default;
};

/// A value known at compile time, whose type is kept beside it. Only one member is in use.
struct Constant {
  /// One for each scalar. A double holds any bool, int, enum or key exactly, and the only handle
  /// that can be written is 0. A float is rounded when it is lowered, so it keeps its digits here.
  std::vector<double> numbers;
  std::string text;
  /// A list's items, a map's entries or a struct's fields.
  std::vector<Constant> items;

  bool operator==(const Constant&) const = default;
};

/// A field of a struct.
struct Member {
  std::string name;
  Type type;
  Constant initial;
  std::vector<std::string> earlier_names;
  /// `struct_of` fills this in.
  std::uint64_t offset = 0;
};

struct Layout {
  std::uint64_t size = 0;
  std::uint32_t alignment = 4;
  /// How many lists, maps and structs are around its innermost part.
  std::uint32_t depth = 0;
  /// The fields of a struct, with those of the structs that are among them; 1 for any other type.
  std::uint64_t field_count = 1;
};

struct Shape {
  /// A list's item, or a map's entry.
  Type item;
  /// If not zero, the most bytes that all the strings of a list take together.
  std::uint32_t packed_bytes = 0;
  /// Of a struct.
  std::vector<Member> members;
  Layout layout;
};

inline constexpr Type bool_type{.kind = TypeKind::Bool};
inline constexpr Type int_type{.kind = TypeKind::Int};
inline constexpr Type float_type{.kind = TypeKind::Float};
inline constexpr Type double_type{.kind = TypeKind::Double};
/// The one handle that no system declares, and so has no place among a system's types.
inline constexpr Type instance_type{.kind = TypeKind::Handle, .definition = none - 1};

constexpr Type string_type(std::uint32_t capacity) {
  return {.kind = TypeKind::String, .capacity = capacity};
}

/// A computed capacity stops at the limit, beyond which the value faults as a variable's would.
std::uint32_t limited_capacity(std::uint64_t capacity);
Type list_of(const Type& item, std::uint64_t capacity, std::uint32_t packed_bytes = 0);
/// A map is laid out as a list of entries, each a struct of a `key` and a `value`.
Type map_of(const Type& key, const Type& value, std::uint64_t capacity);
Type struct_of(std::uint32_t definition, std::vector<Member> members);

constexpr bool is_text(const Type& type) {
  return type.kind == TypeKind::String || type.kind == TypeKind::Text;
}

constexpr bool is_list(const Type& type) {
  return type.kind == TypeKind::List;
}

constexpr bool is_map(const Type& type) {
  return type.kind == TypeKind::Map;
}

constexpr bool is_struct(const Type& type) {
  return type.kind == TypeKind::Struct;
}

constexpr bool has_items(const Type& type) {
  return is_list(type) || is_map(type);
}

/// A string, list or map, which has a length and a capacity.
constexpr bool is_sequence(const Type& type) {
  return is_text(type) || has_items(type);
}

/// These are handled whole, in memory. Every other value is a few scalars.
constexpr bool is_in_memory(const Type& type) {
  return is_sequence(type) || is_struct(type);
}

/// A vector, quaternion, colour or matrix.
constexpr bool has_components(const Type& type) {
  return type.kind >= TypeKind::Vec2 && type.kind <= TypeKind::Mat4;
}

/// The item of a list, or the entry of a map. Any other type gives itself.
inline Type item_type(const Type& type) {
  return has_items(type) ? type.shape->item : type;
}

inline bool is_string_list(const Type& type) {
  return is_list(type) && is_text(item_type(type));
}

inline const std::vector<Member>& members_of(const Type& structure) {
  return structure.shape->members;
}

inline const Type& key_type(const Type& map) {
  return members_of(map.shape->item).front().type;
}

inline const Type& value_type(const Type& map) {
  return members_of(map.shape->item).back().type;
}

/// The capacities that the compiler may change without changing how a game reads the value. Any
/// that lies deeper decides where the items are, and so is fixed by its declaration.
struct Capacities {
  /// The bytes of a string, or of each string in a list.
  std::uint64_t text = 0;
  /// The items of a list or map.
  std::uint64_t list = 0;

  void cover(const Capacities& other);
};

Capacities capacities_of(const Type& type);
/// The type with those capacities, as far as it has any.
Type with_capacities(const Type& type, const Capacities& capacities);
/// `type` with the capacities of `other`.
Type with_capacities_of(const Type& type, const Type& other);
/// Whether they differ at most in capacities, at any depth, or as a string does from a text.
bool have_same_shape(const Type& left, const Type& right);

/// The number of scalars in a value that is not kept in memory.
std::uint32_t component_count(const Type& type);
/// The type of each of those scalars.
Type component_type(const Type& type);

/// How a value lies in an instance, as program.fbs describes. A size stops growing far past what
/// any instance may have, so that it can't overflow.
Layout layout_of(const Type& type);
inline std::uint64_t size_of(const Type& type) {
  return layout_of(type).size;
}
inline std::uint32_t alignment_of(const Type& type) {
  return layout_of(type).alignment;
}

/// Zero, false, empty or identity. A struct has its fields' defaults.
Constant default_value(const Type& type);
/// The least capacities that hold the value.
Capacities capacities_of(const Type& type, const Constant& value);
/// Whether every string, list and map in the value is within its capacity.
bool fits(const Constant& value, const Type& type);

}  // namespace gsg::compiler
