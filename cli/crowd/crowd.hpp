#pragma once

#include <cstdint>
#include <string>

#include "cli/console.hpp"
#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

inline constexpr std::uint32_t most_instances = 100'000'000;

struct CrowdOptions {
  /// 0 runs one instance alone.
  std::uint32_t instances = 0;
  /// The name of an int variable, or empty.
  std::string index_variable;
  unsigned threads = 1;
};

/// Plays the scenario for many instances, and prints a summary, the same for any thread count.
ExitStatus run_crowd(const ScenarioOptions& options, const CrowdOptions& crowd, bool json,
                     const Console& console);

}  // namespace gsg::cli
