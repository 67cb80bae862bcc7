#pragma once

#include <string>
#include <vector>

#include "bench/workload.hpp"

namespace gsg::bench {

/// A workload that is a single script, in each language.
struct OneScript {
  /// A run starts it and ticks it `ticks` times. The checksum is its variable `result`.
  std::string graph;
  int ticks = 0;
  std::string lua;
  /// Does a whole run, and gives the checksum.
  double (*cpp)() = nullptr;
};

std::vector<Contender> contenders_for(const OneScript& script);

}  // namespace gsg::bench
