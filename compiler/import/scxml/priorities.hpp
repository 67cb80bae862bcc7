#pragma once

#include <vector>

#include "compiler/import/scxml/chart.hpp"

namespace gsg::compiler::import::scxml {

/// The `priority` of each state's transitions. Where transitions in two regions clash, SCXML lets
/// the earlier region win, and a graph the deeper source. It is 0 wherever that can't matter.
std::vector<int> find_priorities(const Chart& chart);

}  // namespace gsg::compiler::import::scxml
