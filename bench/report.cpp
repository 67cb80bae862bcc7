#include "bench/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace gsg::bench {
namespace {

using Row = std::vector<std::string>;

/// The first row is the heading, and all columns but the first are aligned right.
std::string markdown_table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("| {:<{}} |", row[0], widths[0]);
    for (std::size_t column = 1; column < row.size(); ++column) {
      text += fmt::format(" {:>{}} |", row[column], widths[column]);
    }
    if (&row == &rows.front()) {
      text += fmt::format("\n|{:-<{}}|", "", widths[0] + 2);
      for (std::size_t column = 1; column < row.size(); ++column) {
        text += fmt::format("{:->{}}|", ":", widths[column] + 2);
      }
    }
    text += '\n';
  }
  return text;
}

std::string time_and_ratio(const Measurement* own, const Measurement& first) {
  if (own == nullptr) {
    return "";
  }
  const std::string time = fmt::format("{:.1f}", own->nanoseconds);
  return own == &first ? time
                       : fmt::format("{} ({:.2f}x)", time, own->nanoseconds / first.nanoseconds);
}

}  // namespace

std::vector<std::string> distinct(const std::vector<Measurement>& measurements,
                                  std::string Measurement::* member) {
  Row names;
  for (const Measurement& measurement : measurements) {
    if (std::ranges::count(names, measurement.*member) == 0) {
      names.push_back(measurement.*member);
    }
  }
  return names;
}

std::string ratio_table(const std::vector<Measurement>& measurements) {
  const Row contenders = distinct(measurements, &Measurement::contender);
  std::vector<Row> rows{{"Workload", "ns per", "Bytes"}};
  rows[0].insert(rows[0].end(), contenders.begin(), contenders.end());
  for (const std::string& workload : distinct(measurements, &Measurement::workload)) {
    const Measurement& first = *std::ranges::find(measurements, workload, &Measurement::workload);
    Row& row = rows.emplace_back(Row{workload, first.unit, fmt::to_string(first.instance_bytes)});
    for (const std::string& name : contenders) {
      row.push_back(time_and_ratio(find_measurement(measurements, workload, name), first));
    }
  }
  return markdown_table(rows);
}

std::string scaling_table(const std::vector<Scaling>& scalings) {
  std::vector<Row> rows{{"Graph", fmt::format("{} nodes", small_node_count),
                         fmt::format("{} nodes", large_node_count)}};
  const auto describe = [](const CompileCost& cost) {
    return fmt::format("{:.3f} s, {:.0f} MB", cost.seconds, cost.peak_megabytes);
  };
  for (const Scaling& scaling : scalings) {
    rows.push_back({scaling.name, describe(scaling.small), describe(scaling.large)});
  }
  return markdown_table(rows);
}

std::string verdict_table(const std::vector<Verdict>& verdicts) {
  std::vector<Row> rows{{"Target", "Measured", "Met"}};
  for (const Verdict& verdict : verdicts) {
    rows.push_back(
        {verdict.target, fmt::format("{:.4g}", verdict.measured), verdict.met ? "yes" : "NO"});
  }
  return markdown_table(rows);
}

std::string json_report(const std::vector<Measurement>& measurements,
                        const std::vector<Scaling>& scalings, const std::vector<Verdict>& verdicts,
                        int rounds) {
  nlohmann::ordered_json report{{"rounds", rounds}};
  for (const Measurement& measurement : measurements) {
    report["measurements"].push_back({{"workload", measurement.workload},
                                      {"unit", measurement.unit},
                                      {"contender", measurement.contender},
                                      {"nanoseconds", measurement.nanoseconds},
                                      {"instance_bytes", measurement.instance_bytes}});
  }
  for (const Scaling& scaling : scalings) {
    for (const CompileCost& cost : {scaling.small, scaling.large}) {
      report["compiling"].push_back({{"graph", scaling.name},
                                     {"nodes", cost.nodes},
                                     {"seconds", cost.seconds},
                                     {"peak_megabytes", cost.peak_megabytes}});
    }
  }
  for (const Verdict& verdict : verdicts) {
    report["targets"].push_back(
        {{"target", verdict.target}, {"measured", verdict.measured}, {"met", verdict.met}});
  }
  return report.dump(2) + "\n";
}

}  // namespace gsg::bench
