#include <algorithm>
#include <chrono>

#include "cli/cost/cost.hpp"
#include "cli/simulator/scenario/player.hpp"

namespace gsg::cli {
namespace {

using BenchClock = std::chrono::steady_clock;

constexpr int fewest_timed_plays = 3;
constexpr std::chrono::milliseconds time_for_plays(100);

void tick_unrecorded(const gsg_instance& instance, const TickStep* ticks, double dt) {
  if (ticks == nullptr) {
    gsg_evaluate(&instance);
    return;
  }
  const double seconds = ticks->seconds.value_or(dt);
  for (std::uint64_t done = 0; done < ticks->count; ++done) {
    gsg_tick(&instance, seconds);
  }
}

/// Ticks go straight to the VM, so that the simulator's records are no part of the time. But a
/// Host needs the simulation to advance it, and a world is the simulation's own. For those
/// `unrecorded` is null, and the ticks go through the player.
BenchClock::duration time_one_play(const Scenario& scenario, const gsg_program* unrecorded,
                                   compiler::Diagnostics& diagnostics) {
  Player player(scenario, diagnostics);
  player.begin();
  BenchClock::duration spent{};
  for (const ScenarioStep& step : scenario.steps) {
    const auto* ticks = std::get_if<TickStep>(&step.action);
    if (ticks == nullptr && !std::holds_alternative<EvaluateStep>(step.action)) {
      player.play(step);
      continue;
    }
    const gsg_instance instance{unrecorded, player.simulation().instance().memory,
                                &player.simulation()};
    const BenchClock::time_point start = BenchClock::now();
    if (unrecorded == nullptr) {
      player.play(step);
    } else {
      tick_unrecorded(instance, ticks, scenario.dt);
    }
    spent += BenchClock::now() - start;
  }
  return spent;
}

}  // namespace

double time_ticks(Scenario scenario, const LoadOptions& options,
                  compiler::Diagnostics diagnostics) {
  remove_checks(scenario);
  // Their stand-ins, and the scenario's steps, refer to these.
  const ProgramSet recording = scenario.programs;
  OwnedProgram unrecorded(nullptr, gsg_program_free);
  if (scenario.world) {
    scenario.world->is_timed = true;
    for (NamedProgram& named : scenario.programs.all) {
      named.program = stand_in_for(*named.program, load_unrecorded(*named.program, options));
    }
  } else if (built_in_hosts(*scenario.program()).empty()) {
    unrecorded = load_unrecorded(*scenario.program(), options);
  }
  const BenchClock::time_point end = BenchClock::now() + time_for_plays;
  BenchClock::duration least = BenchClock::duration::max();
  for (int plays = 0; plays < fewest_timed_plays || BenchClock::now() < end; ++plays) {
    least = std::min(least, time_one_play(scenario, unrecorded.get(), diagnostics));
  }
  return std::chrono::duration<double>(least).count();
}

}  // namespace gsg::cli
