#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

#include "cli/codes.hpp"
#include "cli/cost/cost.hpp"
#include "cli/simulator/scenario/player.hpp"
#include "gsg/profile.h"

namespace gsg::cli {
namespace {

/// The instructions that each program of a set runs.
class Profiles {
 public:
  explicit Profiles(const ProgramSet& programs)
      : programs_(programs), counts_(programs.all.size()), profiles_(programs.all.size()) {}

  /// The same programs, but counting. They must not outlive this.
  ProgramSet counting_programs() {
    ProgramSet counting = programs_;
    for (std::size_t index = 0; index < counts_.size(); ++index) {
      const Program& program = *programs_.all[index].program;
      counts_[index].resize(gsg_instruction_count(program.loaded.get()));
      profiles_[index].counts = counts_[index].data();
      gsg_program* loaded = nullptr;
      require_memory(gsg_program_profile(program.loaded.get(), &profiles_[index], &loaded));
      counting.all[index].program = stand_in_for(program, {loaded, gsg_program_free});
    }
    return counting;
  }

  std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const gsg_profile& profile : profiles_) {
      sum += profile.total;
    }
    return sum;
  }

  std::vector<NodeCost> costs_by_node() const;

 private:
  const ProgramSet& programs_;
  std::vector<std::vector<std::uint64_t>> counts_;
  std::vector<gsg_profile> profiles_;
};

std::vector<NodeCost> Profiles::costs_by_node() const {
  std::map<std::tuple<std::string_view, std::uint32_t, std::string_view>, std::uint64_t> sums;
  for (std::size_t program = 0; program < counts_.size(); ++program) {
    const gsg_program* loaded = programs_.all[program].program->loaded.get();
    for (std::uint32_t index = 0; index < counts_[program].size(); ++index) {
      if (const std::uint64_t count = counts_[program][index]; count != 0) {
        const gsg_origin origin = gsg_instruction_origin(loaded, index);
        sums[{origin.file, origin.line, origin.node}] += count;
      }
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

void count_instances(Player& player, InstructionCounts& counts) {
  if (const gsg_world* world = player.simulation().world()) {
    counts.most_instances =
        std::max<std::uint64_t>(counts.most_instances, gsg_world_describe(world).count);
  }
}

/// Plays a step's ticks one by one, to find the worst.
bool play_counted(Player& player, const ScenarioStep& step, const Profiles& profiles,
                  InstructionCounts& counts) {
  const auto* ticks = std::get_if<TickStep>(&step.action);
  if (ticks == nullptr && !std::holds_alternative<EvaluateStep>(step.action)) {
    return player.play(step);
  }
  const ScenarioStep one =
      ticks == nullptr ? step : ScenarioStep{step.span, TickStep{.seconds = ticks->seconds}};
  for (std::uint64_t left = ticks == nullptr ? 1 : ticks->count; left > 0; --left) {
    const std::uint64_t before = profiles.total();
    if (!player.play(one)) {
      return false;
    }
    ++counts.ticks;
    if (const gsg_world* world = player.simulation().world();
        world != nullptr && ticks != nullptr) {
      counts.instances_ticked += gsg_world_describe(world).ticked;
    }
    count_instances(player, counts);
    counts.in_ticks += profiles.total() - before;
    counts.in_worst_tick = std::max(counts.in_worst_tick, profiles.total() - before);
  }
  return true;
}

}  // namespace

InstructionCounts count_instructions(const Scenario& scenario, compiler::Diagnostics& diagnostics) {
  Profiles profiles(scenario.programs);
  Scenario counted = scenario;
  counted.programs = profiles.counting_programs();

  InstructionCounts counts;
  Player player(counted, diagnostics);
  player.begin();
  count_instances(player, counts);
  for (const ScenarioStep& step : counted.steps) {
    if (std::holds_alternative<ReloadStep>(step.action)) {
      diagnostics.report(codes::step_refused, step.span,
                         "a cost is that of one graph; measure each with a scenario of its own");
      return counts;
    }
    if (!play_counted(player, step, profiles, counts)) {
      return counts;
    }
    count_instances(player, counts);
  }
  player.warn_of_unused_stubs();
  player.forbid_errors();
  counts.total = profiles.total();
  counts.nodes = profiles.costs_by_node();
  return counts;
}

}  // namespace gsg::cli
