#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "cli/simulator/simulation.hpp"

namespace gsg::cli {

/// Counts how often runs reach each node, option and transition of traced programs. They are known
/// by where they are written, so the copies of a used graph count together.
class Coverage {
 public:
  /// The coverage must outlive the simulation.
  void watch(Simulation& simulation);

  /// A line for each thing that was never reached, and then a line of totals for each file.
  std::string to_text() const;
  /// The tracefile that lcov and CI services read. Each thing is a branch of its line.
  std::string to_lcov() const;

 private:
  struct Counted {
    std::string description;
    std::uint64_t hits = 0;
  };

  using SourcePoint = std::tuple<std::uint32_t, std::uint32_t, compiler::TracePoint::Kind>;

  /// For each program, the counter of each of its trace points.
  using Counters = std::map<SharedProgram, std::vector<Counted*>>;

  void add_programs(const ProgramSet& programs, Counters& counters);
  std::vector<Counted*> counters_of(const Program& program);

  /// By file, and then by line and column.
  std::map<std::string, std::map<SourcePoint, Counted>> files_;
};

}  // namespace gsg::cli
