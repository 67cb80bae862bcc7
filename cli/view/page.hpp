#pragma once

#include <string>
#include <vector>

#include "cli/simulator/plain_value.hpp"
#include "gsg/diagram.hpp"

namespace gsg::cli::view {

/// One HTML file that needs no other. There is one SVG picture for each diagram, and `timeline` is
/// empty if there is no run to replay.
std::string to_page(const std::string& title, const std::vector<compiler::Diagram>& diagrams,
                    const std::vector<std::string>& pictures, const PlainValue& timeline);

}  // namespace gsg::cli::view
