#include "cli/simulator/free_play.hpp"

#include <fmt/format.h>

#include <istream>
#include <ostream>
#include <string>
#include <vector>

#include "cli/numbers.hpp"

namespace gsg::cli {
namespace {

struct WayOn {
  std::string label;
  const CallRecord* wait = nullptr;
  Resumption resumption;
};

std::vector<WayOn> ways_on(const std::vector<CallRecord>& waits) {
  std::vector<WayOn> ways;
  for (const CallRecord& wait : waits) {
    for (const Option& option : wait.options) {
      const Value shown = option.inputs.empty() ? Value{option.id} : option.inputs.front().value;
      ways.push_back(
          {fmt::format("{}: {}", wait.node, to_text(shown)), &wait, {.option = &option}});
    }
    if (!wait.options.empty()) {
      continue;
    }
    const gsg_names triggers = wait.type->own.triggers;
    for (std::uint32_t trigger = 0; trigger < triggers.count; ++trigger) {
      ways.push_back(
          {fmt::format("{}: {}", wait.node, triggers.at[trigger]), &wait, {.trigger = trigger}});
    }
    if (triggers.count == 0) {
      ways.push_back({wait.node, &wait, {}});
    }
  }
  return ways;
}

/// Null if the person has had enough. Questions go beside diagnostics, to keep the records clean.
const WayOn* ask(const std::vector<WayOn>& ways, const Console& console) {
  console.out.flush();
  std::string question = "Press Enter to go on, or q to quit: ";
  if (ways.size() > 1) {
    for (std::size_t index = 0; index < ways.size(); ++index) {
      console.err << fmt::format("  {}) {}\n", index + 1, ways[index].label);
    }
    question = fmt::format("Choose 1 to {}, or q to quit: ", ways.size());
  }
  std::string answer;
  while (console.err << question << std::flush && std::getline(console.in, answer) &&
         answer != "q") {
    const std::uint64_t number = ways.size() == 1 ? 1 : parse_count(answer).value_or(0);
    if (number >= 1 && number <= ways.size()) {
      return &ways[number - 1];
    }
  }
  return nullptr;
}

}  // namespace

void play_freely(Simulation& simulation, double dt, const Console& console) {
  // Half a tick short, so that rounding never adds one.
  const double allowed = free_play_seconds - dt / 2;
  double last_answer = simulation.time();
  while (simulation.status() == GSG_INSTANCE_RUNNING) {
    const auto waits = console.interactive ? simulation.waits() : std::vector<CallRecord>{};
    if (!waits.empty()) {
      const std::vector<WayOn> ways = ways_on(waits);
      const WayOn* way = ask(ways, console);
      if (way == nullptr) {
        return;
      }
      simulation.resume(*way->wait, way->resumption);
      last_answer = simulation.time();
    } else if (simulation.has_work() && simulation.time() - last_answer < allowed) {
      simulation.tick(dt);
    } else {
      return;
    }
  }
}

}  // namespace gsg::cli
