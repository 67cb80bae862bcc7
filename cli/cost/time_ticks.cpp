#include <algorithm>
#include <chrono>

#include "cli/cost/cost.hpp"
#include "cli/simulator/player.hpp"
#include "cli/simulator/quiet_host.hpp"

namespace gsg::cli {
namespace {

using BenchClock = std::chrono::steady_clock;

constexpr int fewest_timed_plays = 3;
constexpr std::chrono::milliseconds time_for_plays(100);

void tick_quietly(const gsg_instance& instance, const TickStep* ticks, double dt) {
  if (ticks == nullptr) {
    gsg_evaluate(&instance);
    return;
  }
  const double seconds = ticks->seconds.value_or(dt);
  for (std::uint64_t done = 0; done < ticks->count; ++done) {
    gsg_tick(&instance, seconds);
  }
}

/// Ticks go straight to the VM, so that the simulator's records are no part of the time. Only a
/// graph that drives a scene can't do without the simulator.
BenchClock::duration time_one_play(const Scenario& scenario, const gsg_program* quiet_program,
                                   bool has_scene, compiler::Diagnostics& diagnostics) {
  Player player(scenario, diagnostics);
  QuietHost host(player.simulation().stubs());
  player.begin();
  BenchClock::duration spent{};
  for (const Step& step : scenario.steps) {
    const auto* ticks = std::get_if<TickStep>(&step.action);
    if (ticks == nullptr && !std::holds_alternative<EvaluateStep>(step.action)) {
      player.play(step);
      if (std::holds_alternative<StubsStep>(step.action)) {
        host.forget();
      }
      continue;
    }
    const gsg_instance instance{quiet_program, player.simulation().instance().memory, &host};
    const BenchClock::time_point start = BenchClock::now();
    if (has_scene) {
      player.play(step);
    } else {
      tick_quietly(instance, ticks, scenario.dt);
    }
    spent += BenchClock::now() - start;
  }
  return spent;
}

}  // namespace

double time_ticks(Scenario scenario, const LoadOptions& options,
                  compiler::Diagnostics diagnostics) {
  remove_checks(scenario);
  const LoadedProgram quiet_program = QuietHost::load(*scenario.program, options);
  const bool has_scene = scene::Scene::of(quiet_program.get()).has_value();
  const BenchClock::time_point end = BenchClock::now() + time_for_plays;
  BenchClock::duration least = BenchClock::duration::max();
  for (int plays = 0; plays < fewest_timed_plays || BenchClock::now() < end; ++plays) {
    least = std::min(least, time_one_play(scenario, quiet_program.get(), has_scene, diagnostics));
  }
  return std::chrono::duration<double>(least).count();
}

}  // namespace gsg::cli
