#include "bench/measure.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <stdexcept>

namespace gsg::bench {
namespace {

class FastestRuns : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      double& least =
          seconds_.try_emplace(run.run_name.function_name, std::numeric_limits<double>::infinity())
              .first->second;
      least = std::min(least, run.cpu_accumulated_time);
    }
  }

  double seconds(const std::string& name) const { return seconds_.at(name); }

 private:
  std::map<std::string, double> seconds_;
};

void run_once(benchmark::State& state, const Workload& workload, const std::string& contender,
              Trial& trial) {
  trial.prepare();
  while (state.KeepRunning()) {
    trial.run();
  }
  verify_checksum(workload, contender, trial);
}

}  // namespace

void verify_checksum(const Workload& workload, const std::string& contender, Trial& trial) {
  if (const double checksum = trial.checksum(); checksum != workload.checksum) {
    throw std::runtime_error(fmt::format("{} gives {} the checksum {}, which should be {}",
                                         contender, workload.name, checksum, workload.checksum));
  }
}

std::vector<Measurement> measure(const Workload& workload, int rounds) {
  std::vector<std::unique_ptr<Trial>> trials;
  for (const Contender& each : workload.contenders) {
    Trial& trial = *trials.emplace_back(each.make());
    benchmark::RegisterBenchmark(each.name.c_str(), [&](benchmark::State& state) {
      run_once(state, workload, each.name, trial);
    })->Iterations(1);
  }
  FastestRuns fastest;
  for (int round = 0; round < rounds; ++round) {
    benchmark::RunSpecifiedBenchmarks(&fastest, "all");
  }
  benchmark::ClearRegisteredBenchmarks();

  std::vector<Measurement> measurements;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const std::string& name = workload.contenders[i].name;
    measurements.push_back({workload.name, workload.unit, name,
                            fastest.seconds(name) * 1e9 / workload.units,
                            trials[i]->instance_bytes()});
  }
  return measurements;
}

const Measurement* find_measurement(const std::vector<Measurement>& measurements,
                                    const std::string& workload, const std::string& contender) {
  const auto found = std::ranges::find_if(measurements, [&](const Measurement& measurement) {
    return measurement.workload == workload && measurement.contender == contender;
  });
  return found == measurements.end() ? nullptr : &*found;
}

}  // namespace gsg::bench
