#pragma once

// The compiler's reader of literals, for tools that give values to a running graph.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/tree.hpp"

namespace gsg::compiler {

/// A type as bytecode describes it. For a list, all but `list_capacity` describe its items.
struct BytecodeType {
  /// One of the VM's `gsg_kind` values, up to GSG_KEY.
  std::uint8_t kind = 0;
  /// A vector, quaternion, colour or matrix holds doubles.
  bool wide = false;
  std::uint32_t text_capacity = 0;
  /// Nothing unless this is a list.
  std::optional<std::uint32_t> list_capacity;
  /// An enum's name and values, or the name and rows of a key's table.
  std::string_view name;
  std::vector<std::string_view> values;
};

/// Reads a literal as a graph would, and gives the bytes that the VM's `gsg_value` points to. Gives
/// nothing if it is no literal of that type. The caller plays the host, which makes handles, so a
/// handle may be a whole number as well as `none`.
std::optional<std::string> pack_literal(const Tree& written, const BytecodeType& type);

}  // namespace gsg::compiler
