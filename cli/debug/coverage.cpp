#include "cli/debug/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace gsg::cli {
namespace {

std::string describe_point(const compiler::TracePoint& point) {
  constexpr std::array kinds{"node", "option", "transition", "function"};
  return fmt::format("{} {}", kinds.at(static_cast<std::size_t>(point.kind)), point.name);
}

}  // namespace

std::vector<Coverage::Counted*> Coverage::counters_of(const Program& program) {
  std::vector<Counted*> counters;
  counters.reserve(program.trace_points.size());
  for (const compiler::TracePoint& point : program.trace_points) {
    // The nodes of a test's wrapper have no names, and are not the author's.
    if (point.name.empty()) {
      counters.push_back(nullptr);
      continue;
    }
    auto& file = files_[std::filesystem::path(point.file).lexically_normal().generic_string()];
    const SourcePoint place{point.position.line, point.position.column, point.kind};
    counters.push_back(&file.try_emplace(place, Counted{describe_point(point)}).first->second);
  }
  return counters;
}

void Coverage::add_programs(const ProgramSet& programs, Counters& counters) {
  for (const NamedProgram& named : programs.all) {
    if (!counters.contains(named.program)) {
      counters.emplace(named.program, counters_of(*named.program));
    }
  }
}

void Coverage::watch(Simulation& simulation) {
  Counters known;
  add_programs(simulation.programs(), known);
  simulation.observe([this, &simulation, known](const Record& record) mutable {
    // A reload changes the programs in the middle of a run.
    add_programs(simulation.programs(), known);
    const auto* trace = std::get_if<TraceRecord>(&record.what);
    if (trace == nullptr) {
      return;
    }
    const std::vector<Counted*>& counters = known.at(simulation.program(record.instance));
    if (trace->point < counters.size() && counters[trace->point] != nullptr) {
      ++counters[trace->point]->hits;
    }
  });
}

std::string Coverage::to_text() const {
  std::string missed;
  std::string totals;
  for (const auto& [path, points] : files_) {
    std::size_t reached = 0;
    for (const auto& [place, counted] : points) {
      if (counted.hits > 0) {
        ++reached;
      } else {
        missed += compiler::printable(
            fmt::format("{}:{}: never reached: {}", path, std::get<0>(place), counted.description));
        missed += '\n';
      }
    }
    totals += fmt::format("{}: reached {} of {} nodes, options and transitions\n",
                          compiler::printable(path), reached, points.size());
  }
  return missed + totals;
}

std::string Coverage::to_lcov() const {
  std::string text;
  for (const auto& [path, points] : files_) {
    text += fmt::format("SF:{}\n", compiler::printable(path));
    // A line counts as run only if all that is on it was, since one line often holds several.
    std::map<std::uint32_t, std::uint64_t> lines;
    std::size_t branch = 0;
    std::size_t branches_hit = 0;
    for (const auto& [place, counted] : points) {
      std::uint64_t& hits = lines.try_emplace(std::get<0>(place), counted.hits).first->second;
      hits = std::min(hits, counted.hits);
      branches_hit += counted.hits > 0 ? 1 : 0;
      text += fmt::format("BRDA:{},0,{},{}\n", std::get<0>(place), branch++, counted.hits);
    }
    text += fmt::format("BRF:{}\nBRH:{}\n", branch, branches_hit);
    std::size_t lines_hit = 0;
    for (const auto& [line, hits] : lines) {
      lines_hit += hits > 0 ? 1 : 0;
      text += fmt::format("DA:{},{}\n", line, hits);
    }
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), lines_hit);
  }
  return text;
}

}  // namespace gsg::cli
