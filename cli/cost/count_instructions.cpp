#include <algorithm>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>

#include "cli/codes.hpp"
#include "cli/cost/cost.hpp"
#include "cli/simulator/scenario/player.hpp"
#include "gsg/profile.h"

namespace gsg::cli {
namespace {

SharedProgram counting_program(const Program& program, gsg_profile& profile) {
  gsg_program* loaded = nullptr;
  require_memory(gsg_program_profile(program.loaded.get(), &profile, &loaded));
  auto counting = std::make_shared<Program>();
  counting->path = program.path;
  counting->wrapper = program.wrapper;
  counting->loaded.reset(loaded);
  return counting;
}

std::vector<NodeCost> costs_by_node(const gsg_program* program,
                                    const std::vector<std::uint64_t>& counts) {
  std::map<std::tuple<std::string_view, std::uint32_t, std::string_view>, std::uint64_t> sums;
  for (std::uint32_t index = 0; index < counts.size(); ++index) {
    if (counts[index] != 0) {
      const gsg_origin origin = gsg_instruction_origin(program, index);
      sums[{origin.file, origin.line, origin.node}] += counts[index];
    }
  }
  std::vector<NodeCost> costs;
  for (const auto& [origin, sum] : sums) {
    const auto& [file, line, node] = origin;
    costs.push_back({std::string(node), std::string(file), line, sum});
  }
  std::ranges::sort(costs, [](const NodeCost& left, const NodeCost& right) {
    return std::tie(right.instructions, left.file, left.line, left.node) <
           std::tie(left.instructions, right.file, right.line, right.node);
  });
  return costs;
}

/// Plays a step's ticks one by one, to find the worst.
bool play_counted(Player& player, const ScenarioStep& step, const gsg_profile& profile,
                  InstructionCounts& counts) {
  const auto* ticks = std::get_if<TickStep>(&step.action);
  if (ticks == nullptr && !std::holds_alternative<EvaluateStep>(step.action)) {
    return player.play(step);
  }
  const ScenarioStep one =
      ticks == nullptr ? step : ScenarioStep{step.span, TickStep{.seconds = ticks->seconds}};
  for (std::uint64_t left = ticks == nullptr ? 1 : ticks->count; left > 0; --left) {
    const std::uint64_t before = profile.total;
    if (!player.play(one)) {
      return false;
    }
    ++counts.ticks;
    counts.in_ticks += profile.total - before;
    counts.in_worst_tick = std::max(counts.in_worst_tick, profile.total - before);
  }
  return true;
}

}  // namespace

InstructionCounts count_instructions(const Scenario& scenario, compiler::Diagnostics& diagnostics) {
  const gsg_program* program = scenario.program->loaded.get();
  std::vector<std::uint64_t> by_instruction(gsg_instruction_count(program));
  gsg_profile profile{.counts = by_instruction.data()};
  Scenario counted = scenario;
  counted.program = counting_program(*scenario.program, profile);

  InstructionCounts counts;
  Player player(counted, diagnostics);
  player.begin();
  for (const ScenarioStep& step : counted.steps) {
    if (std::holds_alternative<ReloadStep>(step.action)) {
      diagnostics.report(codes::step_refused, step.span,
                         "a cost is that of one graph; measure each with a scenario of its own");
      return counts;
    }
    if (!play_counted(player, step, profile, counts)) {
      return counts;
    }
  }
  player.warn_of_unused_stubs();
  player.forbid_fault();
  counts.total = profile.total;
  counts.nodes = costs_by_node(program, by_instruction);
  return counts;
}

}  // namespace gsg::cli
