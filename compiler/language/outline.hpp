#pragma once

// The outline of a graph, by which a save finds its place after an edit. schema/format/program.fbs
// says what the members of an element mean.

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/language/type.hpp"

namespace gsg::compiler {

/// An index into `Outline::elements`, or `none`.
using ElementId = std::uint32_t;

/// The first element is the whole program, which is also the graph of a file that is no container.
inline constexpr ElementId program_element = 0;

enum class ElementKind : std::uint8_t { Graph, Variable, Event, Field, State, Node, Item, Step };

struct Element {
  ElementKind kind = ElementKind::Graph;
  bool is_named = false;
  bool is_member = false;
  /// Every save describes it, even one that holds nothing of it.
  bool is_always_saved = false;
  std::uint16_t slot = 0;
  ElementId parent = none;
  std::uint32_t type = 0;
  std::uint32_t content = 0;
  std::uint32_t words = 0;
  std::uint32_t was = 0;
  std::uint64_t name = 0;
  /// What messages about saves call it.
  std::string label;
};

struct EarlierName {
  ElementId element = none;
  std::string name;
};

struct Outline {
  /// A parent comes before its children. Each but a graph is directly followed by all that is
  /// within it.
  std::vector<Element> elements{{.is_always_saved = true}};
  /// In the order of their elements.
  std::vector<EarlierName> earlier_names;
  /// The names under `removed`.
  std::vector<std::string> removed;
};

}  // namespace gsg::compiler
