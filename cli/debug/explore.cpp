#include "cli/debug/explore.hpp"

#include <fmt/format.h>

#include <map>
#include <ostream>

#include "cli/debug/coverage.hpp"
#include "cli/debug/random_run.hpp"
#include "cli/simulator/scenario/player.hpp"

namespace gsg::cli {
namespace {

/// A storm may be met in every run, and each traced message is slow, so it is called one sooner.
constexpr std::uint32_t explored_message_budget = 100'000;

struct Finding {
  std::uint64_t runs = 0;
  /// Of the shortest run that found it.
  std::uint64_t seed = 0;
  ValueList steps;
};

/// By description.
using Findings = std::map<std::string, Finding>;

void add_finding(Finding& finding, std::uint64_t seed, const ValueList& steps) {
  if (finding.runs++ == 0 || steps.size() < finding.steps.size()) {
    finding.seed = seed;
    finding.steps = steps;
  }
}

PlainValue leaf_as_text(const compiler::Tree& tree) {
  return tree.is_null() ? PlainValue{} : PlainValue{tree.text};
}

/// The steps that come before the random ones, as they are written.
ValueList opening_steps(const ScenarioOptions& options, const Scenario& scenario) {
  ValueList steps;
  if (scenario.first_graph && scenario.program()->is_container()) {
    const std::string graph = scenario.program()->info().graphs.at[*scenario.first_graph];
    steps.push_back({NamedValues{{"start", {graph}}}});
  }
  compiler::Sources sources(options.load.compile.reader);
  compiler::Diagnostics reported_before(sources);
  const auto file = options.scenario.empty() ? std::nullopt : sources.open(options.scenario);
  const auto tree = file ? compiler::read_tree(sources, *file, reported_before) : std::nullopt;
  if (const compiler::Tree* written = tree ? tree->find("steps") : nullptr) {
    for (const compiler::Tree& step : written->items) {
      steps.push_back(from_tree(step, leaf_as_text));
    }
  }
  if (options.ticks) {
    steps.push_back({NamedValues{{"tick", {static_cast<std::int64_t>(*options.ticks)}}}});
  }
  return steps;
}

/// JSON is YAML too, and keeps any name as it is.
std::string step_text(const PlainValue& step) {
  const auto* entries = std::get_if<NamedValues>(&step.content);
  if (entries == nullptr || entries->size() != 1) {
    return to_json(step);
  }
  return entries->front().name + ": " + to_json(entries->front().value);
}

std::string world_settings_text(const Scenario& scenario) {
  const WorldSettings world = scenario.world.value_or(WorldSettings());
  NamedValues capacities;
  for (const auto& [stem, capacity] : world.capacities) {
    capacities.push_back({stem, {std::int64_t{capacity}}});
  }
  std::string text;
  if (!capacities.empty()) {
    text += "    capacities: " + to_json(PlainValue{capacities}) + '\n';
  }
  if (world.message_budget != 0) {
    text += fmt::format("    message_budget: {}\n", world.message_budget);
  }
  return text;
}

std::string reproduction(const ScenarioOptions& options, const Scenario& scenario,
                         const Finding& finding) {
  std::string text = fmt::format("    graph: {}\n    seed: {}\n    dt: {}\n",
                                 to_text(PlainValue{options.file}), finding.seed, scenario.dt);
  text += world_settings_text(scenario);
  const std::vector<gsg_port> settable = scenario.programs.settable(*scenario.program());
  std::map<std::uint32_t, NamedValue> last_set;
  for (const PortValue& variable : scenario.variables) {
    const gsg_port& port = settable[variable.index];
    last_set[variable.index] = {port.name, variable.naming
                                               ? from_tree(variable.naming->written, leaf_as_text)
                                               : decode(variable.value.view(), *port.type)};
  }
  NamedValues variables;
  NamedValues stubs;
  for (const auto& [index, variable] : last_set) {
    variables.push_back(variable);
  }
  for (const compiler::Entry& stub : scenario.stubs) {
    stubs.push_back({stub.key, from_tree(stub.value, leaf_as_text)});
  }
  text += variables.empty() ? "" : "    variables: " + to_json(PlainValue{variables}) + '\n';
  text += stubs.empty() ? "" : "    stubs: " + to_json(PlainValue{stubs}) + '\n';
  ValueList steps = opening_steps(options, scenario);
  steps.insert(steps.end(), finding.steps.begin(), finding.steps.end());
  text += steps.empty() ? "    steps: []\n" : "    steps:\n";
  for (const PlainValue& step : steps) {
    text += "      - " + step_text(step) + '\n';
  }
  return text;
}

/// The error that the run has ended in, if any. It names a graph and not an instance, so that the
/// same mistake is one finding whichever instance meets it.
std::optional<std::string> describe_error_in(Player& player) {
  const Simulation& simulation = player.simulation();
  if (simulation.world() == nullptr) {
    const bool has_faulted = simulation.status() == GSG_INSTANCE_FAULTED;
    return has_faulted ? std::optional(to_text(simulation.fault())) : std::nullopt;
  }
  const Record* error = player.unexpected_error();
  if (error == nullptr) {
    return std::nullopt;
  }
  if (error->instance == 0) {
    return "a storm of messages used up the budget of deliveries";
  }
  const std::uint32_t program = simulation.census().program_of(error->instance);
  return fmt::format("{}: {}{}", simulation.programs().short_name(program),
                     error_name(*error) == "misfit" ? "a misfit: " : "", error_text(*error));
}

std::string describe_dead_end(const TraceRecord& place) {
  if (place.node.empty()) {
    return "nothing can happen after the start";
  }
  return fmt::format("nothing more can happen after '{}' ({}:{})", place.node, place.file,
                     place.line);
}

}  // namespace

ExitStatus explore(ScenarioOptions options, std::uint64_t runs, const Console& console) {
  options.load.compile.trace = true;
  ScenarioReader reader(options.load);
  std::optional<Scenario> scenario = make_scenario(options, reader);
  if (scenario && !is_all_from_source(*scenario)) {
    return console.usage_error("--explore needs a graph's source, not its bytecode");
  }
  if (scenario && scenario->program()->is_isolated()) {
    return console.usage_error(
        "--explore plays a whole graph; give it a scenario that has no "
        "'functions' or 'use'");
  }
  const bool starts_any_graph =
      options.graph.empty() && scenario && scenario->program()->is_container();
  if (starts_any_graph && options.scenario.empty() && !options.ticks) {
    scenario->first_graph.reset();
  }
  if (scenario && scenario->world) {
    WorldSettings& world = *scenario->world;
    world.traces_messages = false;
    world.message_budget =
        world.message_budget != 0 ? world.message_budget : explored_message_budget;
  }
  Coverage coverage;
  Findings faults;
  Findings dead_ends;
  for (std::uint64_t run = 0; run < runs && scenario && !reader.diagnostics().has_errors();
       ++run, ++scenario->seed) {
    Player player(*scenario, reader.diagnostics());
    coverage.watch(player.simulation());
    RandomRun random(player.simulation(), scenario->seed, scenario->dt,
                     starts_any_graph ? std::nullopt : scenario->first_graph);
    player.play_all();
    if (!describe_error_in(player)) {
      random.play();
    }
    if (const std::optional<std::string> error = describe_error_in(player)) {
      add_finding(faults[*error], scenario->seed, random.steps());
    } else if (random.is_stuck()) {
      add_finding(dead_ends[describe_dead_end(random.last_place())], scenario->seed,
                  random.steps());
    }
  }
  console.report(reader.reports());
  if (!scenario || reader.diagnostics().has_errors()) {
    return ExitStatus::Failure;
  }
  for (const auto& [kind, findings] : {std::pair{"fault", &faults}, {"dead end", &dead_ends}}) {
    for (const auto& [description, finding] : *findings) {
      console.out << fmt::format("{} in {} of {} runs: {}\n{}", kind, finding.runs, runs,
                                 compiler::printable(description),
                                 reproduction(options, *scenario, finding));
    }
  }
  console.out << coverage.to_text()
              << fmt::format("runs: {}, faults: {}, dead ends: {}\n", runs, faults.size(),
                             dead_ends.size());
  return success_if(faults.empty());
}

}  // namespace gsg::cli
