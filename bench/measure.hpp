#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/workload.hpp"

namespace gsg::bench {

struct Measurement {
  std::string workload;
  std::string unit;
  std::string contender;
  /// The least CPU time of any round, for one unit.
  double nanoseconds = 0;
  std::size_t instance_bytes = 0;
};

/// Throws unless the trial's last run gave the workload's checksum.
void verify_checksum(const Workload& workload, const std::string& contender, Trial& trial);

/// Runs the contenders in turn, round after round, so that a machine's changes of pace reach them
/// all alike. Throws if any round gives a wrong checksum.
std::vector<Measurement> measure(const Workload& workload, int rounds);

/// Null if it was not measured.
const Measurement* find_measurement(const std::vector<Measurement>& measurements,
                                    const std::string& workload, const std::string& contender);

}  // namespace gsg::bench
