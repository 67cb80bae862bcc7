#pragma once

#include <span>
#include <string>

#include "gsg/diagram.hpp"

namespace gsg::cli::view {

/// One picture in Graphviz's language, with a frame around each diagram if there are several.
/// In its SVG, the first diagram's box 3 has the id `g0b3`, the frame around that box's children
/// `g0f3`, and its arrow 3 `g0a3`.
std::string to_dot(std::span<const compiler::Diagram> diagrams);

}  // namespace gsg::cli::view
