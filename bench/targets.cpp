#include "bench/targets.hpp"

#include <fmt/format.h>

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

struct SizeTarget {
  std::string workload;
  std::string contender;
  std::size_t most_bytes = 0;
};

const std::vector<SpeedTarget> speed_targets = {
    {"loop", vm_name, 2, lua_name},
    {"loop", vm_name, 1, luajit_off_name},
    {"host_call", vm_name, 3, lua_name},
    {"waits", vm_name, 10, lua_name},
    {"dataflow_one", vm_name, 8, lua_name},
    {"dataflow_one_dense", vm_name, 8, lua_name},
    {"dataflow_all", vm_name, 8, lua_name},
    {"sparse_one", vm_name, 200, vm_name, "sparse_all"},
    {"crowd", vm_name, 3, lua_name},
    {"dataflow_all", batch_name, 50, lua_name},
    {"crowd", batch_name, 2, cpp_name},
    {"crowd", baseline_batch_name, 1.2, cpp_name},
    {"crowd_big", batch_name, 0.67, cpp_name},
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

const std::vector<SizeTarget> size_targets = {
    {"waits", vm_name, 96},
    {"crowd", vm_name, 96},
    {"crowd", batch_name, 96},
};

constexpr double most_compile_growth = 12;
constexpr double most_compile_megabytes = 500;

}  // namespace

std::vector<Verdict> judge(const std::vector<Measurement>& measurements,
                           const std::vector<Scaling>& scalings) {
  std::vector<Verdict> verdicts;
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
  for (const SizeTarget& target : size_targets) {
    if (const auto* own = find_measurement(measurements, target.workload, target.contender)) {
      verdicts.push_back({fmt::format("{}, {}: at most {} bytes an instance", target.workload,
                                      target.contender, target.most_bytes),
                          static_cast<double>(own->instance_bytes),
                          own->instance_bytes <= target.most_bytes});
    }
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
