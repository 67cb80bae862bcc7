#include "bench/instruction_counts.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <fstream>
#include <memory>

#include "bench/measure.hpp"

namespace gsg::bench {
namespace {

InstructionCounts read_baseline(const std::string& path) {
  InstructionCounts counts;
  std::ifstream file(path);
  std::string name;
  std::uint64_t count = 0;
  while (file >> name >> count) {
    counts[name] = count;
  }
  return counts;
}

}  // namespace

InstructionCounts verify_and_count(const std::vector<Workload>& workloads) {
  InstructionCounts counts;
  for (const Workload& workload : workloads) {
    fmt::print(stderr, "Running {}\n", workload.name);
    for (const Contender& each : workload.contenders) {
      const std::unique_ptr<Trial> trial = each.make();
      trial->prepare();
      trial->run();
      verify_checksum(workload, each.name, *trial);
      if (const std::uint64_t count = trial->count_instructions(); count != 0) {
        verify_checksum(workload, each.name, *trial);
        counts[workload.name] = count;
      }
    }
  }
  return counts;
}

std::string baseline_text(const InstructionCounts& counts) {
  std::string text;
  for (const auto& [name, count] : counts) {
    text += fmt::format("{:<20} {:>10}\n", name, count);
  }
  return text;
}

bool keeps_to_baseline(const InstructionCounts& counts, const std::string& path) {
  InstructionCounts baseline = read_baseline(path);
  bool is_same = true;
  bool has_grown = false;
  for (const auto& [name, count] : counts) {
    const std::uint64_t before = baseline[name];
    if (count != before) {
      fmt::print("{}: VM instructions {} from {} to {}\n", name, count > before ? "GREW" : "fell",
                 before, count);
      is_same = false;
      has_grown = has_grown || count > before;
    }
  }
  if (is_same) {
    fmt::print("All {} instruction counts are as in {}.\n", counts.size(), path);
  } else {
    fmt::print("To accept these counts, run ./dev bench --write-baseline\n");
  }
  return !has_grown;
}

}  // namespace gsg::bench
