#include <fmt/format.h>
#include <fmt/os.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "bench/chart.hpp"
#include "bench/graph_trial.hpp"
#include "bench/instruction_counts.hpp"
#include "bench/report.hpp"

namespace gsg::bench {
namespace {

constexpr const char* baseline_path = GSG_SOURCE_DIR "/bench/instructions.txt";
constexpr const char* chart_path = GSG_SOURCE_DIR "/docs/benchmarks.svg";

struct Options {
  std::vector<std::string> workloads;
  std::vector<std::string> contenders;
  int rounds = 20;
  std::string json = GSG_BINARY_DIR "/benchmarks.json";
  bool chart = false;
  bool check = false;
  bool quick = false;
  bool write_baseline = false;
};

void write_text(const std::string& path, const std::string& text) {
  fmt::output_file(path).print("{}", text);
  fmt::print("Wrote {}\n", path);
}

/// An empty list chooses everything.
bool is_chosen(const std::vector<std::string>& prefixes, const std::string& name) {
  return prefixes.empty() || std::ranges::any_of(prefixes, [&](const std::string& prefix) {
           return name.starts_with(prefix);
         });
}

std::vector<Workload> chosen_workloads(const Options& options) {
  std::vector<Workload> chosen;
  for (const auto family : {loop_workloads, waits_workloads, dataflow_workloads, sparse_workloads,
                            crowd_workloads, sentry_workloads, language_workloads, tree_workloads,
                            lists_workloads, text_workloads, motion_workloads, events_workloads,
                            controller_workloads, world_workloads, growth_workloads}) {
    for (Workload& workload : family()) {
      // A workload without peers measures the library, and not the graph's own code.
      if (workload.contenders.size() > 1) {
        add_native_contender(workload);
      }
      std::erase_if(workload.contenders, [&](const Contender& each) {
        return !is_chosen(options.contenders, each.name);
      });
      if (is_chosen(options.workloads, workload.name) && !workload.contenders.empty()) {
        chosen.push_back(std::move(workload));
      }
    }
  }
  return chosen;
}

std::vector<Measurement> measure_all(const std::vector<Workload>& workloads, int rounds) {
  std::vector<Measurement> measurements;
  for (const Workload& workload : workloads) {
    fmt::print(stderr, "Running {}\n", workload.name);
    std::ranges::copy(measure(workload, rounds), std::back_inserter(measurements));
  }
  return measurements;
}

std::vector<Scaling> measure_chosen_scalings(const Options& options) {
  std::vector<Scaling> scalings;
  for (const ScalingGraph& graph : scaling_graphs()) {
    if (is_chosen(options.workloads, graph.name) && is_chosen(options.contenders, vm_name)) {
      fmt::print(stderr, "Running {}\n", graph.name);
      scalings.push_back(measure_scaling(graph, options.rounds));
    }
  }
  return scalings;
}

std::vector<NativeCost> measure_chosen_native_costs(const Options& options) {
  std::vector<NativeCost> costs;
  for (const ScalingGraph& graph : scaling_graphs()) {
    if (is_chosen(options.workloads, graph.name) && is_chosen(options.contenders, native_name)) {
      fmt::print(stderr, "Building {} as native code\n", graph.name);
      std::ranges::copy(measure_native_costs(graph), std::back_inserter(costs));
    }
  }
  return costs;
}

void require_chosen(bool any) {
  if (!any) {
    throw std::runtime_error("no workload and contender have those names");
  }
}

bool verify_quickly(const Options& options) {
  const std::vector<Workload> workloads = chosen_workloads(options);
  require_chosen(!workloads.empty());
  const InstructionCounts counts = verify_and_count(workloads);
  fmt::print("All the checksums are right.\n");
  return keeps_to_baseline(counts, baseline_path);
}

bool run_benchmarks(const Options& options) {
  // First, since a child process starts with all the memory that this one has.
  const std::vector<Scaling> scalings = measure_chosen_scalings(options);
  const std::vector<Measurement> measurements =
      measure_all(chosen_workloads(options), options.rounds);
  const std::vector<NativeCost> native_costs = measure_chosen_native_costs(options);
  require_chosen(!scalings.empty() || !measurements.empty() || !native_costs.empty());
  if (!measurements.empty()) {
    fmt::print("The least CPU time of {} rounds, and its ratio to the first column's.\n\n{}\n",
               options.rounds, ratio_table(measurements));
  }
  if (!scalings.empty()) {
    fmt::print("{}\n", scaling_table(scalings));
  }
  const std::vector<Verdict> verdicts = judge(measurements, scalings, native_costs);
  fmt::print("{}\n", verdict_table(verdicts));
  write_text(options.json, json_report(measurements, scalings, verdicts, options.rounds));
  if (options.chart) {
    write_text(chart_path, draw_chart(measurements));
  }
  return !options.check || std::ranges::all_of(verdicts, &Verdict::met);
}

bool run_chosen(const Options& options) {
  if (options.write_baseline) {
    write_text(baseline_path,
               baseline_text(verify_and_count(chosen_workloads({.contenders = {vm_name}}))));
    return true;
  }
  return options.quick ? verify_quickly(options) : run_benchmarks(options);
}

}  // namespace
}  // namespace gsg::bench

int main(int argc, char** argv) try {
  gsg::bench::Options options;
  CLI::App app("Times the same work as a graph, in Lua and LuaJIT, and in C++.");
  auto* workloads =
      app.add_option("workloads", options.workloads, "Run only those whose names start like this");
  auto* contenders = app.add_option("--contender", options.contenders, "Likewise, for contenders");
  app.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber)->capture_default_str();
  auto* json =
      app.add_option("--json", options.json, "Where the results go")->capture_default_str();
  auto* chart = app.add_flag("--chart", options.chart, "Draw docs/benchmarks.svg from this run");
  auto* check = app.add_flag("--check", options.check, "Exit with 1 if a target is missed");
  auto* quick =
      app.add_flag("--quick", options.quick, "Only verify checksums and instruction counts")
          ->excludes(json, chart, check);
  app.add_flag("--write-baseline", options.write_baseline, "Only rewrite bench/instructions.txt")
      ->excludes(workloads, contenders, json, chart, check, quick);
  CLI11_PARSE(app, argc, argv);
  return gsg::bench::run_chosen(options) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
