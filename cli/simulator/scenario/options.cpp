#include "cli/simulator/scenario/options.hpp"

namespace gsg::cli {

std::optional<Scenario> make_scenario(const ScenarioOptions& options, ScenarioReader& reader) {
  std::optional<Scenario> scenario = reader.read(options.scenario, options.file);
  if (!scenario) {
    return std::nullopt;
  }
  scenario->dt = options.dt.value_or(scenario->dt);
  scenario->seed = options.seed.value_or(scenario->seed);
  for (const std::string& assignment : options.assignments) {
    reader.set_variable(*scenario, assignment);
  }
  if (!options.graph.empty()) {
    reader.choose_graph(*scenario, options.graph);
  } else if (scenario->steps.empty()) {
    scenario->first_graph = 0;
  }
  if (options.ticks) {
    scenario->steps.push_back({nowhere, TickStep{.count = *options.ticks}});
  }
  return reader.diagnostics().has_errors() ? std::nullopt : scenario;
}

}  // namespace gsg::cli
