#include "tests/behaviour/interruptions.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cli/simulator/scenario/player.hpp"

namespace gsg::testing {
namespace {

using Interruption = void (*)(cli::Simulation& simulation);

void carry_on(cli::Simulation& /*simulation*/) {}

void snapshot_and_restore_world(gsg_world* world) {
  std::size_t size = 0;
  gsg_world_snapshot(world, nullptr, 0, &size);
  std::vector<std::uint8_t> snapshot(size);
  ASSERT_EQ(gsg_world_snapshot(world, snapshot.data(), size, &size), GSG_OK);
  ASSERT_EQ(gsg_world_restore(world, snapshot.data(), size), GSG_OK);
}

void snapshot_and_restore(cli::Simulation& simulation) {
  if (simulation.world() != nullptr) {
    snapshot_and_restore_world(simulation.world());
    return;
  }
  gsg_instance instance = simulation.instance();
  const gsg_program_info& info = simulation.program()->info();
  std::vector<std::uint8_t> snapshot(info.most_snapshot_bytes);
  ASSERT_EQ(gsg_snapshot(&instance, snapshot.data(), snapshot.size()), GSG_OK);
  // Only what the snapshot holds may survive.
  constexpr std::uint64_t other_seed = 987654321;
  ASSERT_EQ(gsg_init(&instance, instance.program, instance.memory, info.instance_bytes, other_seed),
            GSG_OK);
  ASSERT_EQ(gsg_restore(&instance, snapshot.data(), snapshot.size()), GSG_OK);
}

void save_and_load(cli::Simulation& simulation) {
  // Loading would recover it.
  if (!simulation.instances_that_are(GSG_INSTANCE_FAULTED).empty()) {
    return;
  }
  cli::Notes notes;
  EXPECT_EQ(simulation.load(simulation.save(), notes), GSG_OK);
  for (const gsg_note_kind kind : {GSG_NOTE_REFUSED, GSG_NOTE_DROPPED, GSG_NOTE_DEFAULTED}) {
    std::vector<std::string> changes = notes.describe(kind);
    // A state that the scenario's own reload has just made active is still to be entered.
    std::erase_if(changes, [](const std::string& note) { return note.ends_with("the next call"); });
    EXPECT_EQ(changes, std::vector<std::string>{});
  }
}

/// Splits `tick: N` into single ticks, or for a long run, into a few hundred and the rest.
std::vector<cli::ScenarioStep> tick_by_tick(const std::vector<cli::ScenarioStep>& steps) {
  constexpr std::uint64_t most_single_ticks = 300;
  std::vector<cli::ScenarioStep> split;
  for (cli::ScenarioStep step : steps) {
    auto* ticks = std::get_if<cli::TickStep>(&step.action);
    if (ticks != nullptr && ticks->count > 1) {
      const std::uint64_t singles = std::min(ticks->count - 1, most_single_ticks);
      split.insert(split.end(), singles, {step.span, cli::TickStep{}});
      ticks->count -= singles;
    }
    split.push_back(step);
  }
  return split;
}

std::string transcript(const cli::Scenario& scenario, cli::ScenarioReader& reader,
                       Interruption interrupt) {
  std::string text;
  cli::Player player(scenario, reader.diagnostics());
  cli::Simulation& simulation = player.simulation();
  simulation.observe([&text](const cli::Record& record) {
    text += cli::to_json({cli::fields_of(record)}) + '\n';
  });
  player.begin();
  interrupt(simulation);
  for (const cli::ScenarioStep& step : tick_by_tick(scenario.steps)) {
    EXPECT_TRUE(player.play(step));
    interrupt(simulation);
    text += fmt::format("hash {:016x}\n", simulation.hash());
  }
  simulation.show();
  return text;
}

}  // namespace

void expect_interruptions_change_nothing(const std::string& scenario, const std::string& graph) {
  cli::ScenarioReader reader({});
  const std::optional<cli::Scenario> read = reader.read(scenario, graph);
  ASSERT_TRUE(read.has_value());
  const std::string plain = transcript(*read, reader, carry_on);
  EXPECT_EQ(plain, transcript(*read, reader, snapshot_and_restore));
  EXPECT_EQ(plain, transcript(*read, reader, save_and_load));
}

}  // namespace gsg::testing
