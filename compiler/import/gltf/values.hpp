#pragma once

// The types of value sockets, and their constants.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/tree.hpp"

namespace gsg::compiler::import::gltf {

/// A Ref becomes an int, in the way that the `gltf` system describes.
enum class SocketType : std::uint8_t { Bool, Int, Ref, Float, Vec2, Vec3, Vec4, Mat2, Mat3, Mat4 };

struct TypeFacts {
  std::string_view signature;
  /// The type's name in our own language.
  std::string_view name;
  /// What ends the names of the system's nodes for this type, as in `GetVec3`.
  std::string_view suffix;
  std::size_t components = 1;
};

const TypeFacts& facts_of(SocketType type);
std::optional<SocketType> type_with_signature(std::string_view signature);

constexpr bool is_floating(SocketType type) {
  return type >= SocketType::Float;
}

struct Literal {
  SocketType type = SocketType::Int;
  std::vector<double> components;
};

Literal filled(SocketType type, double component);
/// False, zero, null or NaNs.
Literal type_default(SocketType type);
/// Reads the `value` of a variable or socket, which may be left out. `asset` resolves a reference.
Literal read_literal(const Tree& holder, SocketType type, const Tree& asset,
                     Diagnostics& diagnostics);

std::string as_expression(const Literal& literal);
/// The components as a list, even if there is only one.
Tree as_list(const Literal& literal, Span span);
/// As the `default` of a variable or field.
Tree as_default(const Literal& literal, Span span);
/// What declares a variable with this value at first.
Tree as_declaration(const Literal& literal, Span span);

/// A reference to an item of one of the system's `Collection`s; null if there is no such
/// collection.
Literal reference_to(std::string_view collection, std::uint32_t index);

/// The segments of a JSON pointer, as they are written. Throws a Mistake for bad syntax.
std::vector<std::string> split_pointer(const Tree& pointer);
/// A segment that is an index into an array.
std::optional<std::uint32_t> as_index(std::string_view segment);
/// Null if the path leads nowhere.
const Tree* find_path(const Tree& root, const std::vector<std::string>& segments);

}  // namespace gsg::compiler::import::gltf
