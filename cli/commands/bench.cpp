#include "cli/commands/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <span>

#include "cli/cost/cost.hpp"
#include "cli/free_play.hpp"
#include "cli/simulator/numbers.hpp"
#include "gsg/codes.hpp"

namespace gsg::cli {
namespace {

constexpr std::size_t most_hot_nodes = 10;

struct Cost {
  InstructionCounts instructions;
  double seconds_in_ticks = 0;
  /// In a world, this is of one instance of each program together.
  std::uint64_t instance_bytes = 0;
  /// Each program's part of that; empty unless it is a world.
  NamedValues bytes_by_program;

  double per_tick(double amount) const {
    return instructions.ticks == 0 ? 0 : amount / static_cast<double>(instructions.ticks);
  }
  double instructions_per_tick() const {
    return per_tick(static_cast<double>(instructions.in_ticks));
  }
  double ticked_per_tick() const {
    return per_tick(static_cast<double>(instructions.instances_ticked));
  }
  double nanoseconds_per_tick() const { return per_tick(seconds_in_ticks * 1e9); }
  std::span<const NodeCost> hottest() const {
    return std::span(instructions.nodes).first(std::min(instructions.nodes.size(), most_hot_nodes));
  }
};

struct Baseline {
  std::uint64_t ticks = 0;
  std::uint64_t instructions = 0;
  std::uint64_t instance_bytes = 0;
};

NamedValues cost_fields(const Cost& cost) {
  const auto whole = [](std::uint64_t count) {
    return PlainValue{static_cast<std::int64_t>(count)};
  };
  const auto rounded = [](double number) { return PlainValue{std::round(number * 100) / 100}; };
  ValueList hottest;
  for (const NodeCost& node : cost.hottest()) {
    hottest.push_back({NamedValues{{"node", {node.node}},
                                   {"file", {node.file}},
                                   {"line", whole(node.line)},
                                   {"instructions", whole(node.instructions)}}});
  }
  NamedValues fields{{"kind", {std::string("bench")}},
                     {"ticks", whole(cost.instructions.ticks)},
                     {"instructions", whole(cost.instructions.total)},
                     {"instructions_per_tick", rounded(cost.instructions_per_tick())},
                     {"worst_tick_instructions", whole(cost.instructions.in_worst_tick)},
                     {"nanoseconds_per_tick", rounded(cost.nanoseconds_per_tick())},
                     {"instance_bytes", whole(cost.instance_bytes)},
                     {"hottest", {std::move(hottest)}}};
  if (!cost.bytes_by_program.empty()) {
    fields.push_back({"most_instances", whole(cost.instructions.most_instances)});
    fields.push_back({"instances_ticked_per_tick", rounded(cost.ticked_per_tick())});
    fields.push_back({"instance_bytes_by_program", {cost.bytes_by_program}});
  }
  return fields;
}

std::string place_of(const NodeCost& node) {
  if (node.line == 0) {
    return "(no node)";
  }
  return compiler::printable(
      fmt::format("{}:{}{}{}", node.file, node.line, node.node.empty() ? "" : " ", node.node));
}

std::string instances_text(const Cost& cost) {
  if (cost.bytes_by_program.empty()) {
    return fmt::format("memory        {} bytes an instance\n", cost.instance_bytes);
  }
  return fmt::format(
      "instances     {} at most, and {:.1f} awake in a tick\n"
      "memory        {} bytes an instance\n",
      cost.instructions.most_instances, cost.ticked_per_tick(),
      to_text(PlainValue{cost.bytes_by_program}));
}

std::string cost_text(const Cost& cost) {
  const InstructionCounts& counts = cost.instructions;
  std::string text = fmt::format(
      "ticks         {}\n"
      "time          {:.1f} ns a tick\n"
      "instructions  {:.1f} a tick, {} in the worst tick, {} in all\n"
      "{}"
      "hottest\n",
      counts.ticks, cost.nanoseconds_per_tick(), cost.instructions_per_tick(), counts.in_worst_tick,
      counts.total, instances_text(cost));
  for (const NodeCost& node : cost.hottest()) {
    const double share = static_cast<double>(node.instructions) / static_cast<double>(counts.total);
    text += fmt::format("  {:5.1f}% {:10}  {}\n", 100 * share, node.instructions, place_of(node));
  }
  return text;
}

std::optional<Baseline> read_baseline(const std::string& path, const Console& console) {
  compiler::Sources sources;
  compiler::Diagnostics diagnostics(sources);
  const std::optional<std::uint32_t> file = sources.open(path);
  const compiler::Tree tree =
      file ? compiler::read_tree(sources, *file, diagnostics).value_or(compiler::Tree())
           : compiler::Tree();
  const auto field = [&](std::string_view name) {
    const compiler::Tree* found = tree.find(name);
    return found == nullptr ? std::nullopt : parse_count(found->text);
  };
  const auto ticks = field("ticks");
  const auto instructions = field("instructions");
  const auto bytes = field("instance_bytes");
  if (ticks && instructions && bytes) {
    return Baseline{*ticks, *instructions, *bytes};
  }
  DiagnosticList reports = diagnostics.sorted();
  reports.push_back(
      file_error(compiler::unreadable_file, path,
                 "can't read a baseline from this; it must hold what 'gsgc bench --json' prints"));
  console.report(reports);
  return std::nullopt;
}

bool keeps_to_baseline(const Cost& cost, const Baseline& baseline, const Console& console) {
  if (cost.instructions.ticks != baseline.ticks) {
    console.err << fmt::format(
        "gsgc: the baseline is of {} ticks and this run of {}; play the same scenario, or make the "
        "baseline again\n",
        baseline.ticks, cost.instructions.ticks);
    return false;
  }
  const auto keeps_to = [&](std::string_view what, std::uint64_t before, std::uint64_t now) {
    if (now != before) {
      console.err << fmt::format("gsgc: {} {} from {} to {}\n", what,
                                 now > before ? "grew" : "fell", before, now);
    }
    return now <= before;
  };
  const bool as_quick = keeps_to("instructions", baseline.instructions, cost.instructions.total);
  return keeps_to("bytes per instance", baseline.instance_bytes, cost.instance_bytes) && as_quick;
}

std::optional<Cost> measure_cost(const ScenarioOptions& options, ScenarioReader& reader) {
  std::optional<Scenario> scenario = make_scenario(options, reader);
  if (!scenario) {
    return std::nullopt;
  }
  add_free_ticks(*scenario, options);
  Cost cost{.instructions = count_instructions(*scenario, reader.diagnostics())};
  for (std::uint32_t index = 0; index < scenario->programs.all.size(); ++index) {
    const std::size_t bytes = scenario->programs.all[index].program->info().instance_bytes;
    cost.instance_bytes += bytes;
    if (scenario->world) {
      cost.bytes_by_program.push_back(
          {scenario->programs.short_name(index), {static_cast<std::int64_t>(bytes)}});
    }
  }
  if (reader.diagnostics().has_errors()) {
    return std::nullopt;
  }
  cost.seconds_in_ticks = time_ticks(*scenario, options.load, reader.diagnostics());
  return cost;
}

}  // namespace

ExitStatus execute(const BenchCommand& command, const Console& console) {
  std::optional<Baseline> baseline;
  if (!command.baseline.empty()) {
    baseline = read_baseline(command.baseline, console);
    if (!baseline) {
      return ExitStatus::Failure;
    }
  }
  ScenarioReader reader(command.scenario.load);
  const std::optional<Cost> cost = measure_cost(command.scenario, reader);
  console.report(reader.reports());
  if (!cost) {
    return ExitStatus::Failure;
  }
  console.out << (command.json ? to_json({cost_fields(*cost)}) + '\n' : cost_text(*cost))
              << std::flush;
  return success_if(!baseline || keeps_to_baseline(*cost, *baseline, console));
}

}  // namespace gsg::cli
