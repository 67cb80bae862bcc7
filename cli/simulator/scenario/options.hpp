#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/simulator/scenario/scenario.hpp"

namespace gsg::cli {

/// How a command line says what to simulate. Each option overrides the scenario's own setting.
struct ScenarioOptions {
  std::string file;
  std::string scenario;
  std::optional<std::uint64_t> ticks;
  std::optional<double> dt;
  std::optional<std::uint64_t> seed;
  /// Each is NAME=VALUE.
  std::vector<std::string> assignments;
  std::string graph;
  LoadOptions load;
};

/// The scenario that the options add up to, with `ticks` as its last step. Mistakes go to `reader`.
std::optional<Scenario> make_scenario(const ScenarioOptions& options, ScenarioReader& reader);

}  // namespace gsg::cli
