#pragma once

#include <string>
#include <vector>

#include "bench/compile_scaling.hpp"
#include "bench/measure.hpp"
#include "bench/native_cost.hpp"

namespace gsg::bench {

/// How one of the project's promises fared.
struct Verdict {
  std::string target;
  double measured = 0;
  bool met = false;
};

/// Judges each target whose workloads and contenders were measured.
std::vector<Verdict> judge(const std::vector<Measurement>& measurements,
                           const std::vector<Scaling>& scalings,
                           const std::vector<NativeCost>& native_costs);

}  // namespace gsg::bench
