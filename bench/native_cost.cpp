#include "bench/native_cost.hpp"

#include <sys/resource.h>

#include "bench/graph_trial.hpp"

namespace gsg::bench {
namespace {

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

std::uintmax_t library_bytes(const std::string& yaml) {
  return built_natively(compile_text(yaml)).bytes;
}

NativeCost native_cost_of(const ScalingGraph& graph, int nodes) {
  const std::uintmax_t headers = library_bytes("system: flow\nnodes: {begin: {type: OnStart}}");
  const std::string yaml = graph.text(nodes);
  const double before = seconds_of_children();
  const std::uintmax_t bytes = library_bytes(yaml) - headers;
  return {graph.name, gsg_instruction_count(LoadedGraph(yaml).program()),
          seconds_of_children() - before, bytes};
}

}  // namespace

std::vector<NativeCost> measure_native_costs(const ScalingGraph& graph) {
  return {native_cost_of(graph, 500), native_cost_of(graph, 5000)};
}

}  // namespace gsg::bench
