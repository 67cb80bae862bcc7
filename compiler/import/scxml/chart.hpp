#pragma once

// The tree of a chart's states.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/import/scxml/document.hpp"
#include "compiler/language/type.hpp"

namespace gsg::compiler::import::scxml {

using StateIndex = std::uint32_t;

/// An `scxml`, `state`, `parallel`, `final` or `history` element.
struct ChartState {
  const XmlElement* element = nullptr;
  /// Made up if the element has none.
  std::string id;
  StateIndex parent = none;
  std::uint32_t depth = 0;
  std::vector<StateIndex> children;

  bool is(std::string_view name) const { return element->name == name; }
};

struct Chart {
  Chart(const XmlElement& root, Diagnostics& diagnostics);

  /// In document order. The first is the root, which is our layer `Main`.
  std::vector<ChartState> states;
  std::map<std::string, StateIndex> ids;

  /// The innermost state that both are, or are in.
  StateIndex common_ancestor(StateIndex first, StateIndex second) const;
  /// The path from a state down to one within it.
  std::string path_within(StateIndex ancestor, StateIndex state) const;
  /// The shortest name or path that finds `target` from where `source` is written.
  std::string path_from(StateIndex source, StateIndex target) const;
  /// Says that there is no such state, and offers a near id.
  std::string explain_unknown(const std::string& id, const Diagnostics& diagnostics) const;
};

/// Reports a name that a graph can't declare.
void check_name(const std::string& name, Span span, Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::scxml
