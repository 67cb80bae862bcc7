#pragma once

#include <string>
#include <vector>

#include "bench/measure.hpp"

namespace gsg::bench {

/// An SVG picture of how many times as fast as Lua each contender is, on each workload that Lua
/// ran. Throws if it ran none.
std::string draw_chart(const std::vector<Measurement>& measurements);

}  // namespace gsg::bench
