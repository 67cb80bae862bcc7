#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "bench/workload.hpp"

namespace gsg::bench {

/// The VM instructions in one run of each workload, by its name.
using InstructionCounts = std::map<std::string, std::uint64_t>;

/// Runs each contender once, untimed, and the VM once more to count. Throws at a wrong checksum.
InstructionCounts verify_and_count(const std::vector<Workload>& workloads);

std::string baseline_text(const InstructionCounts& counts);

/// Prints each difference from the file. False if a count grew, or is not there.
bool keeps_to_baseline(const InstructionCounts& counts, const std::string& path);

}  // namespace gsg::bench
