#include <fmt/format.h>
#include <fmt/os.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <iterator>
#include <stdexcept>

#include "bench/report.hpp"

namespace gsg::bench {
namespace {

struct Options {
  std::vector<std::string> workloads;
  std::vector<std::string> contenders;
  int rounds = 20;
  std::string json;
  bool check = false;
  bool quick = false;
};

/// An empty list chooses everything.
bool is_chosen(const std::vector<std::string>& prefixes, const std::string& name) {
  return prefixes.empty() || std::ranges::any_of(prefixes, [&](const std::string& prefix) {
           return name.starts_with(prefix);
         });
}

std::vector<Measurement> measure_chosen(const Options& options) {
  std::vector<Measurement> measurements;
  for (const auto family : {loop_workloads, waits_workloads, dataflow_workloads, sparse_workloads,
                            crowd_workloads, sentry_workloads}) {
    for (Workload& workload : family()) {
      std::erase_if(workload.contenders, [&](const Contender& each) {
        return !is_chosen(options.contenders, each.name);
      });
      if (is_chosen(options.workloads, workload.name) && !workload.contenders.empty()) {
        fmt::print(stderr, "Running {}\n", workload.name);
        std::ranges::copy(measure(workload, options.quick ? 1 : options.rounds),
                          std::back_inserter(measurements));
      }
    }
  }
  if (measurements.empty()) {
    throw std::runtime_error("no workload and contender have those names");
  }
  return measurements;
}

int run_benchmarks(const Options& options) {
  const std::vector<Measurement> measurements = measure_chosen(options);
  if (options.quick) {
    fmt::print("All {} checksums are right.\n", measurements.size());
    return 0;
  }
  const std::vector<Verdict> verdicts = judge(measurements);
  fmt::print("The least CPU time of {} rounds, and its ratio to the first column's.\n\n{}\n{}",
             options.rounds, ratio_table(measurements), verdict_table(verdicts));
  if (!options.json.empty()) {
    fmt::output_file(options.json).print("{}", json_report(measurements, verdicts, options.rounds));
  }
  return options.check && !std::ranges::all_of(verdicts, &Verdict::met) ? 1 : 0;
}

}  // namespace
}  // namespace gsg::bench

int main(int argc, char** argv) try {
  gsg::bench::Options options;
  CLI::App app("Times the same work as a graph, in Lua and LuaJIT, and in C++.");
  app.add_option("workloads", options.workloads, "Run only those whose names start like this");
  app.add_option("--contender", options.contenders, "Likewise, for contenders");
  app.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber)->capture_default_str();
  auto* json = app.add_option("--json", options.json, "Also write the results to this file");
  auto* check = app.add_flag("--check", options.check, "Exit with 1 if a target is missed");
  app.add_flag("--quick", options.quick, "Only verify the checksums")->excludes(json, check);
  CLI11_PARSE(app, argc, argv);
  return gsg::bench::run_benchmarks(options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
