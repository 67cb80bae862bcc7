#pragma once

// The operations that are nothing but expressions of their inputs.

#include <span>
#include <string_view>

#include "compiler/import/gltf/values.hpp"

namespace gsg::compiler::import::gltf {

/// One overload of an operation.
struct Formula {
  std::string_view op;
  /// The types that a socket without one of its own may have, all alike: a bit for each.
  unsigned generic = 0;
  /// Such as "a b c:float", where a type is a signature.
  std::string_view inputs;
  /// Such as "Size:float = length($a); value = $a / $Size". One may use those before it, and one
  /// with a capital is no output. `$Zero` is all zeros, and `#` is the generic type's suffix in
  /// the names of nodes. A pattern after "each " is applied to each component.
  std::string_view definitions;
};

constexpr unsigned type_bit(SocketType type) {
  return 1U << static_cast<unsigned>(type);
}

/// An operation's overloads are together. They have the same sockets.
std::span<const Formula> formulas();

}  // namespace gsg::compiler::import::gltf
