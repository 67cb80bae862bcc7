#include "cli/commands/run.hpp"

#include <ostream>

#include "cli/debug/explore.hpp"
#include "cli/debug/repeated_guards.hpp"
#include "cli/debug/trace_filter.hpp"
#include "cli/debug/watch.hpp"
#include "cli/free_play.hpp"
#include "cli/simulator/scenario/player.hpp"
#include "cli/simulator/transcript.hpp"

namespace gsg::cli {
namespace {

Observer record_printer(const RunCommand& command, std::ostream& out) {
  return [json = command.json, &out, filter = TraceFilter(command.traced_names),
          repeats = RepeatedGuards()](const Record& record) mutable {
    if (filter.keeps(record) && !repeats.is_repeat(record)) {
      out << (json ? to_json({fields_of(record)}) : to_text(record)) << '\n';
    }
  };
}

}  // namespace

ExitStatus execute(const RunCommand& command, const Console& console) {
  if (command.crowd.instances > 0) {
    return run_crowd(command.scenario, command.crowd, command.json, console);
  }
  if (command.explore) {
    return explore(command.scenario, *command.explore, console);
  }
  ScenarioReader reader(command.scenario.load);
  const std::optional<Scenario> scenario = make_scenario(command.scenario, reader);
  if (!scenario) {
    console.report(reader.reports());
    return ExitStatus::Failure;
  }
  if (const auto mistake = TraceFilter(command.traced_names).find_mistake(programs_of(*scenario))) {
    return console.usage_error(*mistake);
  }
  if (command.watch) {
    return watch(command.scenario, record_printer(command, console.out), console);
  }
  Player player(*scenario, reader.diagnostics());
  Simulation& simulation = player.simulation();
  const bool is_free = command.scenario.scenario.empty() && !command.scenario.ticks;
  const bool wants_records = command.json || command.records || command.scenario.load.compile.trace;
  const bool is_game = command.play || (is_free && console.interactive && !wants_records &&
                                        speaks_to_player(scenario->programs));
  simulation.observe(is_game ? game_printer(simulation, console)
                             : record_printer(command, console.out));
  bool faulted = false;
  bool traced = false;
  simulation.observe([&](const Record& record) {
    traced = traced || std::holds_alternative<TraceRecord>(record.what);
    faulted = faulted || !error_name(record).empty();
  });

  player.play_all();
  if (is_game) {
    play_as_game(simulation, scenario->dt, console);
  } else if (is_free) {
    play_freely(simulation, scenario->dt, console);
  }
  simulation.show();
  console.out.flush();
  if (command.scenario.load.compile.trace && !traced && !scenario->program()->from_source) {
    console.err
        << "gsgc: nothing was traced; bytecode only traces if it is compiled with --trace\n";
  }
  console.report(reader.reports());
  return success_if(!faulted && !reader.diagnostics().has_errors());
}

}  // namespace gsg::cli
