#include "bench/compile_scaling.hpp"

#include <fmt/format.h>
#include <fmt/os.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

namespace gsg::bench {
namespace {

/// A round takes seconds, where one of a workload takes milliseconds.
constexpr int most_compile_rounds = 5;

#ifdef __APPLE__
constexpr double peak_unit_bytes = 1;
#else
constexpr double peak_unit_bytes = 1024;
#endif

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

const std::string graph_path = GSG_BINARY_DIR "/large_graph.yaml";
const std::string bytecode_path = GSG_BINARY_DIR "/large_graph.gsgb";

CompileCost compile_in_child(const ScalingGraph& graph, int nodes) {
  fmt::output_file(graph_path).print("{}", graph.text(nodes));
  const pid_t child = fork();
  if (child == 0) {
    execl(GSG_COMMAND, "gsgc", "compile", graph_path.c_str(), "-o", bytecode_path.c_str(), nullptr);
    std::perror(GSG_COMMAND);
    _exit(1);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error(fmt::format("{} failed with {} nodes", graph.name, nodes));
  }
  std::filesystem::remove(graph_path);
  std::filesystem::remove(bytecode_path);
  return {nodes, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) * peak_unit_bytes / 1e6};
}

}  // namespace

Scaling measure_scaling(const ScalingGraph& graph, int rounds) {
  Scaling scaling{graph.name, compile_in_child(graph, small_node_count),
                  compile_in_child(graph, large_node_count)};
  for (int round = 1; round < std::min(rounds, most_compile_rounds); ++round) {
    for (CompileCost* cost : {&scaling.small, &scaling.large}) {
      const CompileCost again = compile_in_child(graph, cost->nodes);
      cost->seconds = std::min(cost->seconds, again.seconds);
      cost->peak_megabytes = std::max(cost->peak_megabytes, again.peak_megabytes);
    }
  }
  return scaling;
}

}  // namespace gsg::bench
