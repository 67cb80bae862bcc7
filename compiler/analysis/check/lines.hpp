#pragma once

// The text inputs of nodes and their items: the keys that translations know them by, and what a
// translator is told of them. The same line must have the same key in every release.

#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// A node, or one of its items.
struct LineHolder {
  NodeId node = none;
  const Tree* tree = nullptr;
  const PortGroup* ports = nullptr;
  /// The item's id, if it is an item that has one.
  std::string_view item_id;
};

bool takes_translation(const Type& type, const Tree& value);

/// Describes the text that is written for one of the holder's ports, for `list_text`.
TranslatableText describe_line(const Checker& checker, const LineHolder& holder,
                               std::string_view port, const Tree& text);

}  // namespace gsg::compiler::checking
