#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/language/checked_program.hpp"
#include "gsg/compiler.hpp"

namespace gsg::compiler {

/// The nodes, items and transitions that a run can reach, numbered. They come from the source, so
/// one that the optimiser proves unreachable still has its number.
struct TracePoints {
  struct Point {
    TracePoint::Kind kind = TracePoint::Kind::Node;
    std::string name;
    Span span;
  };

  std::vector<Point> points;
  std::map<const Node*, std::uint32_t> of_nodes;
  std::map<const Item*, std::uint32_t> of_items;
  std::map<const Transition*, std::uint32_t> of_transitions;
};

TracePoints find_trace_points(const CheckedProgram& checked);

}  // namespace gsg::compiler
