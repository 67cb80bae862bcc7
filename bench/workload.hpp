#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace gsg::bench {

/// One implementation of a workload, compiled and ready. Each round calls `prepare`, `run` and
/// `checksum` once, and times only `run`. A failure is thrown.
class Trial {
 public:
  virtual ~Trial() = default;

  virtual void prepare() = 0;
  virtual void run() = 0;
  virtual double checksum() = 0;
  /// The memory of one instance; 0 for a peer.
  virtual std::size_t instance_bytes() const { return 0; }
  /// Prepares and runs once, and gives the VM instructions of the run; 0 for a peer or a batch.
  virtual std::uint64_t count_instructions() { return 0; }
};

/// Its name is its column in the table.
struct Contender {
  std::string name;
  std::function<std::unique_ptr<Trial>()> make;
};

inline const std::string vm_name = "gsg";
inline const std::string native_name = "native";
inline const std::string cpp_name = "C++";

/// The contender whose trial is `T(arguments...)`.
template <typename T, typename... Arguments>
Contender contender(const std::string& name, const Arguments&... arguments) {
  return {name, [=] { return std::make_unique<T>(arguments...); }};
}

struct Workload {
  std::string name;
  /// What a run does `units` times.
  std::string unit;
  double units = 0;
  double checksum = 0;
  /// Ratios are to the first.
  std::vector<Contender> contenders;
};

// Each is in a file of that name under workloads/.

std::vector<Workload> loop_workloads();
std::vector<Workload> waits_workloads();
std::vector<Workload> dataflow_workloads();
std::vector<Workload> sparse_workloads();
std::vector<Workload> crowd_workloads();
std::vector<Workload> sentry_workloads();
std::vector<Workload> language_workloads();
std::vector<Workload> tree_workloads();
std::vector<Workload> lists_workloads();
std::vector<Workload> text_workloads();
std::vector<Workload> motion_workloads();
std::vector<Workload> events_workloads();
std::vector<Workload> controller_workloads();
std::vector<Workload> world_workloads();
std::vector<Workload> growth_workloads();

}  // namespace gsg::bench
