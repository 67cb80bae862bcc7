#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/property/generate/graphs.hpp"

namespace gsg::property {

/// A flow node type, as the generator needs to know it.
struct NodeShape {
  std::string type;
  /// How often it is chosen.
  int weight = 1;
  bool waits = false;
  /// The starting pin comes first.
  std::vector<std::string> pins;
  /// Key, then a pattern, or `$d` for a duration, or choices of those between bars. A key that
  /// ends in `?` may be left out.
  std::vector<std::pair<std::string, std::string>> inputs;
  std::vector<std::string> triggers;
  /// Each after a letter for its sort.
  std::vector<std::string> outputs;
};

/// The built-in and host nodes that any graph can have.
std::vector<NodeShape> node_shapes(Sort cargo);

}  // namespace gsg::property
