#include "cli/free_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "cli/simulator/numbers.hpp"
#include "cli/simulator/transcript.hpp"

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
      ways.push_back({option_label(option), &wait, {.option = &option}});
    }
    if (!wait.options.empty()) {
      continue;
    }
    const gsg_names triggers = wait.type->own.triggers;
    for (std::uint32_t trigger = 0; trigger < triggers.count; ++trigger) {
      ways.push_back({triggers.at[trigger], &wait, {.trigger = trigger}});
    }
    if (triggers.count == 0) {
      ways.push_back({"Go on", &wait, {}});
    }
  }
  return ways;
}

/// Reads a line and trims it. Gives nothing if the person types q, or the input ends.
std::optional<std::string> read_answer(const Console& console) {
  std::string line;
  if (!std::getline(console.in, line)) {
    return std::nullopt;
  }
  line.erase(line.find_last_not_of(" \t\r") + 1);
  line.erase(0, line.find_first_not_of(" \t"));
  return line == "q" ? std::nullopt : std::optional(line);
}

/// Asks on stderr, so that stdout holds only records. Gives null if the person quits.
const WayOn* ask(const std::vector<WayOn>& ways, const Simulation& simulation,
                 const Console& console) {
  console.out.flush();
  std::string question = "Press Enter to go on, or q to quit: ";
  if (ways.size() > 1) {
    for (std::size_t index = 0; index < ways.size(); ++index) {
      const CallRecord& wait = *ways[index].wait;
      const std::string owner = simulation.label(wait.instance);
      console.err << fmt::format("  {}) {}{}{}: {}\n", index + 1, owner, owner.empty() ? "" : " ",
                                 wait.node, ways[index].label);
    }
    question = fmt::format("Choose 1 to {}, or q to quit: ", ways.size());
  }
  while (true) {
    console.err << question << std::flush;
    const std::optional<std::string> answer = read_answer(console);
    if (!answer) {
      return nullptr;
    }
    const std::uint64_t number = ways.size() == 1 ? 1 : parse_count(*answer).value_or(0);
    if (number >= 1 && number <= ways.size()) {
      return &ways[number - 1];
    }
  }
}

/// Prints numbered choices as a part of the game. Gives null if the player quits.
const WayOn* offer_choices(const std::vector<WayOn>& ways, const Console& console) {
  for (std::size_t index = 0; index < ways.size(); ++index) {
    console.out << fmt::format("  {}) {}\n", index + 1, ways[index].label);
  }
  while (true) {
    console.out << (console.interactive ? "> " : "") << std::flush;
    const std::optional<std::string> answer = read_answer(console);
    if (!answer) {
      return nullptr;
    }
    const std::uint64_t number = parse_count(*answer).value_or(0);
    if (number >= 1 && number <= ways.size()) {
      console.out << (console.interactive ? "\n" : fmt::format("> {}\n", ways[number - 1].label));
      return &ways[number - 1];
    }
    console.err << fmt::format("Choose 1 to {}, or q to quit.\n", ways.size());
  }
}

/// A storm would spend its whole budget again on every tick.
bool can_go_on(const Simulation& simulation) {
  return simulation.is_any_running() && !simulation.is_storming();
}

bool is_choice(const CallRecord& wait) {
  return !wait.options.empty() || wait.type->own.triggers.count > 1;
}

/// Lets the player read a line or make a choice. Gives false if they quit.
bool take_turn(Simulation& simulation, const CallRecord& wait, const Console& console) {
  if (!is_choice(wait)) {
    const bool goes_on = console.out.flush() && read_answer(console);
    return goes_on && simulation.resume(wait, {}) == GSG_OK;
  }
  const std::vector<CallRecord> alone{wait};
  const std::vector<WayOn> ways = ways_on(alone);
  const WayOn* way = offer_choices(ways, console);
  return way != nullptr && simulation.resume(*way->wait, way->resumption) == GSG_OK;
}

}  // namespace

void play_freely(Simulation& simulation, double dt, const Console& console) {
  // The limit is half a tick short, so that rounding in the clock never adds a tick.
  const double allowed = free_play_seconds - dt / 2;
  double last_answer = simulation.time();
  while (can_go_on(simulation)) {
    const auto waits = console.interactive ? simulation.all_waits() : std::vector<CallRecord>{};
    if (!waits.empty()) {
      const std::vector<WayOn> ways = ways_on(waits);
      const WayOn* way = ask(ways, simulation, console);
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

Observer game_printer(const Simulation& simulation, const Console& console) {
  if (console.interactive) {
    console.err << "Enter goes on, a number chooses, and q quits.\n\n";
  }
  return [&simulation, &console](const Record& record) {
    const Program& program =
        *simulation.program(record.instance == 0 ? first_instance : record.instance);
    const auto* call = std::get_if<CallRecord>(&record.what);
    const bool begins =
        call != nullptr && (call->phase == GSG_PHASE_CALL || call->phase == GSG_PHASE_START);
    std::string line = begins ? spoken_line(*call, program) : "";
    if (line.empty()) {
      line = stage_direction(record, program);
    }
    console.out << line << (line.empty() ? "" : "\n");
  };
}

void play_as_game(Simulation& simulation, double dt, const Console& console) {
  const auto needs_player = [&](const CallRecord& wait) {
    return is_choice(wait) ||
           (console.interactive && !spoken_line(wait, *simulation.program(wait.instance)).empty());
  };
  double last_answer = simulation.time();
  while (can_go_on(simulation)) {
    const std::vector<CallRecord> waits = simulation.all_waits();
    for (const CallRecord& wait : waits) {
      if (!needs_player(wait)) {
        // This is refused if ending an earlier one has cancelled it.
        simulation.resume(wait, {});
      }
    }
    const std::vector<CallRecord> left = simulation.all_waits();
    if (const auto turn = std::ranges::find_if(left, needs_player); turn != left.end()) {
      if (!take_turn(simulation, *turn, console)) {
        return;
      }
      last_answer = simulation.time();
    } else if ((left.empty() && !simulation.has_work()) ||
               simulation.time() - last_answer >= free_play_seconds - dt / 2) {
      return;
    } else {
      simulation.tick(dt);
    }
  }
}

void add_free_ticks(Scenario& scenario, const ScenarioOptions& options) {
  if (options.scenario.empty() && !options.ticks) {
    constexpr double most_countable = 1e18;
    const double count = std::min(std::round(free_play_seconds / scenario.dt), most_countable);
    scenario.steps.push_back({nowhere, TickStep{.count = static_cast<std::uint64_t>(count)}});
  }
}

}  // namespace gsg::cli
