#pragma once

// Measuring what a graph costs under a scenario.

#include <cstdint>
#include <string>
#include <vector>

#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli {

/// The instructions that were run for one line of one node or state.
struct NodeCost {
  std::string node;
  std::string file;
  std::uint32_t line = 0;
  std::uint64_t instructions = 0;
};

/// None of this depends on the machine.
struct InstructionCounts {
  /// An `evaluate` step counts as one.
  std::uint64_t ticks = 0;
  /// With the start, events and the other steps.
  std::uint64_t total = 0;
  std::uint64_t in_ticks = 0;
  std::uint64_t in_worst_tick = 0;
  /// These two are only counted in a world. The second leaves out the instances that slept.
  std::uint64_t most_instances = 0;
  std::uint64_t instances_ticked = 0;
  /// The most costly first.
  std::vector<NodeCost> nodes;
};

/// Plays the scenario once, as `gsgc test` would. A fault, a failed `expect` and a step that can't
/// be done or counted are errors.
InstructionCounts count_instructions(const Scenario& scenario, compiler::Diagnostics& diagnostics);

/// The seconds that all the ticks take together, in the quickest of several plays. The scenario
/// must be one that `count_instructions` found no error in.
double time_ticks(Scenario scenario, const LoadOptions& options, compiler::Diagnostics diagnostics);

}  // namespace gsg::cli
