#include "bench/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "bench/batch_trial.hpp"
#include "bench/lua_peers.hpp"

namespace gsg::bench {
namespace {

struct SpeedTarget {
  std::string workload;
  std::string contender;
  double times_as_fast = 1;
  std::string rival;
  /// Empty for the same workload.
  std::string rival_workload;
};

/// A target over all the workloads that both of the two have.
struct OverallTarget {
  std::string contender;
  std::string rival;
  double geometric_mean = 1;
  double least = 1;
};

const std::vector<OverallTarget> overall_targets = {
    {native_name, luajit_name, 2.5, 1},
    {vm_name, lua_name, 3.5, 1.3},
};

const std::vector<SpeedTarget> speed_targets = {
    {"loop", native_name, 2, luajit_name},
    {"host_call", native_name, 4, luajit_name},
    {"waits", native_name, 5, luajit_name},
    {"crowd", native_name, 1.8, luajit_name},
    {"loop", native_name, 0.8, cpp_name},
    {"dataflow_one", native_name, 0.8, cpp_name},
    {"dataflow_one_dense", native_name, 0.8, cpp_name},
    {"dataflow_all", native_name, 0.8, cpp_name},
    {"crowd", batch_name, 3, cpp_name},
    {"crowd_big", batch_name, 2, cpp_name},
    {"steer", batch_name, 3, cpp_name},
    {"waits", batch_name, 8, luajit_name},
    {"tweens", batch_name, 2, luajit_name},
    {"world_sparse", vm_name, 0.5, vm_name, "world_awake"},
    {"world_turns", vm_name, 0.5, vm_name, "world_awake"},
    {"world_tell", vm_name, 0.5, vm_name, "world_send"},
    {"world_save_big", vm_name, 0.8, vm_name, "world_save"},
    {"world_load_big", vm_name, 0.8, vm_name, "world_load"},
    // A cost that is quadratic would make each of these 0.1.
    {"grow_patterns_big", vm_name, 0.5, vm_name, "grow_patterns"},
    {"grow_regions_big", vm_name, 0.5, vm_name, "grow_regions"},
    {"grow_layers_big", vm_name, 0.5, vm_name, "grow_layers"},
    {"grow_waits_big", vm_name, 0.5, vm_name, "grow_waits"},
    {"grow_regions_edited_big", vm_name, 0.5, vm_name, "grow_regions_edited"},
    {"grow_layers_edited_big", vm_name, 0.5, vm_name, "grow_layers_edited"},
    {"grow_waits_edited_big", vm_name, 0.5, vm_name, "grow_waits_edited"},
    {"grow_buffers_big", vm_name, 0.5, vm_name, "grow_buffers"},
    {"grow_keys_big", vm_name, 0.5, vm_name, "grow_keys"},
    {"grow_shared_big", vm_name, 0.5, vm_name, "grow_shared"},
    {"grow_strings_big", vm_name, 0.5, vm_name, "grow_strings"},
    {"grow_names_big", vm_name, 0.5, vm_name, "grow_names"},
};

/// For each 1,000 instructions.
constexpr double most_native_seconds = 1;
constexpr double most_native_kilobytes = 40;

constexpr double most_compile_growth = 12;
constexpr double most_compile_megabytes = 500;

void judge_overall(const OverallTarget& target, const std::vector<Measurement>& measurements,
                   std::vector<Verdict>& verdicts) {
  std::vector<std::pair<double, std::string>> ratios;
  double sum_of_logs = 0;
  for (const Measurement& own : measurements) {
    const auto* rival = find_measurement(measurements, own.workload, target.rival);
    if (own.contender == target.contender && rival != nullptr) {
      ratios.emplace_back(rival->nanoseconds / own.nanoseconds, own.workload);
      sum_of_logs += std::log(ratios.back().first);
    }
  }
  if (ratios.empty()) {
    return;
  }
  const double mean = std::exp(sum_of_logs / static_cast<double>(ratios.size()));
  verdicts.push_back(
      {fmt::format("{}: a geometric mean of {}x {}, over {} workloads", target.contender,
                   target.geometric_mean, target.rival, ratios.size()),
       mean, mean >= target.geometric_mean});
  const auto& [least, workload] = *std::ranges::min_element(ratios);
  verdicts.push_back({fmt::format("{}: none under {}x {}; the least is {}", target.contender,
                                  target.least, target.rival, workload),
                      least, least >= target.least});
}

void judge_batches(const std::vector<Measurement>& measurements, std::vector<Verdict>& verdicts) {
  for (const Measurement& batch : measurements) {
    const auto* singly = find_measurement(measurements, batch.workload, vm_name);
    if (batch.contender == batch_name && singly != nullptr) {
      const double ratio = singly->nanoseconds / batch.nanoseconds;
      verdicts.push_back(
          {fmt::format("{}, {}: no slower than one at a time", batch.workload, batch_name), ratio,
           ratio >= 1});
    }
  }
}

void judge_native_cost(const NativeCost& cost, std::vector<Verdict>& verdicts) {
  const double thousands = cost.instructions / 1000.0;
  const double seconds = cost.seconds / thousands;
  const double kilobytes = static_cast<double>(cost.bytes) / 1000 / thousands;
  const auto target = [&](double most, const char* unit) {
    return fmt::format("{}, {}: {} {} for each 1000 of {} instructions", cost.name, native_name,
                       most, unit, cost.instructions);
  };
  verdicts.push_back({target(most_native_seconds, "s"), seconds, seconds <= most_native_seconds});
  verdicts.push_back(
      {target(most_native_kilobytes, "KB"), kilobytes, kilobytes <= most_native_kilobytes});
}

}  // namespace

std::vector<Verdict> judge(const std::vector<Measurement>& measurements,
                           const std::vector<Scaling>& scalings,
                           const std::vector<NativeCost>& native_costs) {
  std::vector<Verdict> verdicts;
  for (const OverallTarget& target : overall_targets) {
    judge_overall(target, measurements, verdicts);
  }
  for (const SpeedTarget& target : speed_targets) {
    const bool same_work = target.rival_workload.empty();
    const auto* own = find_measurement(measurements, target.workload, target.contender);
    const auto* rival = find_measurement(
        measurements, same_work ? target.workload : target.rival_workload, target.rival);
    if (own != nullptr && rival != nullptr) {
      const double ratio = rival->nanoseconds / own->nanoseconds;
      verdicts.push_back(
          {fmt::format("{}, {}: {}x as fast as {}", target.workload, target.contender,
                       target.times_as_fast, same_work ? target.rival : target.rival_workload),
           ratio, ratio >= target.times_as_fast});
    }
  }
  judge_batches(measurements, verdicts);
  for (const NativeCost& cost : native_costs) {
    judge_native_cost(cost, verdicts);
  }
  for (const Scaling& scaling : scalings) {
    const double growth = scaling.large.seconds / scaling.small.seconds;
    verdicts.push_back({fmt::format("{}: {} nodes in at most {}x the time of {}", scaling.name,
                                    large_node_count, most_compile_growth, small_node_count),
                        growth, growth <= most_compile_growth});
    verdicts.push_back({fmt::format("{}: {} nodes in under {} MB", scaling.name, large_node_count,
                                    most_compile_megabytes),
                        scaling.large.peak_megabytes,
                        scaling.large.peak_megabytes < most_compile_megabytes});
  }
  return verdicts;
}

}  // namespace gsg::bench
