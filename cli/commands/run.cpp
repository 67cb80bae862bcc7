#include "cli/commands/run.hpp"

#include <ostream>

#include "cli/simulator/free_play.hpp"
#include "cli/simulator/player.hpp"

namespace gsg::cli {
namespace {

Observer record_printer(bool json, std::ostream& out) {
  return [json, &out](const Record& record) {
    out << (json ? to_json({fields_of(record)}) : to_text(record)) << '\n';
  };
}

}  // namespace

ExitStatus execute(const RunCommand& command, const Console& console) {
  ScenarioReader reader(command.scenario.load);
  const std::optional<Scenario> scenario = make_scenario(command.scenario, reader);
  if (!scenario) {
    console.report(reader.reports());
    return ExitStatus::Failure;
  }
  Player player(*scenario, reader.diagnostics());
  Simulation& simulation = player.simulation();
  simulation.observe(record_printer(command.json, console.out));
  bool faulted = false;
  simulation.observe([&faulted](const Record& record) {
    faulted = faulted || std::holds_alternative<FaultRecord>(record.what);
  });

  player.play_all();
  if (command.scenario.scenario.empty() && !command.scenario.ticks) {
    play_freely(simulation, scenario->dt, console);
  }
  simulation.show();
  console.out.flush();
  console.report(reader.reports());
  return success_if(!faulted && !reader.diagnostics().has_errors());
}

}  // namespace gsg::cli
