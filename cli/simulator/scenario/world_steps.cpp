#include "cli/simulator/scenario/world_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "cli/simulator/codes.hpp"
#include "cli/simulator/names.hpp"
#include "cli/simulator/numbers.hpp"
#include "gsg/keys.hpp"

namespace gsg::cli {
namespace {

using compiler::Tree;

constexpr std::uint32_t most_capacity = 10'000'000;
constexpr std::uint32_t most_message_budget = 1'000'000'000;

const Tree* created_path(const Tree& argument) {
  return argument.is_mapping() ? argument.find("graph") : &argument;
}

void give_name(const Tree& name, std::uint32_t program, StepContext& context) {
  if (!compiler::expect_scalar(name, "a name for the instance", context.diagnostics)) {
    return;
  }
  const std::string& text = name.text;
  std::string mistake;
  if (text.empty() || text == "none" || text.find('#') != std::string::npos ||
      compiler::to_number(name)) {
    mistake = "an instance's name can't be empty, 'none' or a number, or have a '#'";
  } else if (!context.programs.with_stem(text).empty()) {
    mistake = fmt::format(
        "'{}' is the stem of a graph, and so means its first instance; choose "
        "another name",
        text);
  } else if (!context.given_names.emplace(text, program).second) {
    mistake = fmt::format("an earlier step has named an instance '{}'; choose another name", text);
  }
  if (!mistake.empty()) {
    context.diagnostics.report(codes::wrong_scenario_value, name.span, mistake);
  }
}

/// Graphs may declare one event with different fields, so it takes the first that has all of those
/// that are given.
std::optional<std::uint32_t> find_declarer(const ProgramSet& programs, const std::string& name,
                                           const Tree* values) {
  std::optional<std::uint32_t> first_with_event;
  for (std::uint32_t index = 0; index < programs.all.size(); ++index) {
    const Program& program = *programs.all[index].program;
    const std::uint32_t event = gsg_find_event(program.loaded.get(), name.c_str());
    if (event == GSG_NONE) {
      continue;
    }
    const auto is_field = [&](const compiler::Entry& entry) {
      return gsg_find_port(program.info().events[event].fields, entry.key.c_str()) != GSG_NONE;
    };
    if (values == nullptr || std::ranges::all_of(values->entries, is_field)) {
      return index;
    }
    first_with_event = first_with_event.value_or(index);
  }
  return first_with_event;
}

std::uint32_t read_limit(const Tree& written, std::string_view what, std::uint32_t most,
                         compiler::Diagnostics& diagnostics) {
  const std::uint64_t number = parse_count(written.text).value_or(0);
  if (number == 0 || number > most) {
    diagnostics.report(codes::wrong_scenario_value, written.span,
                       fmt::format("{} takes a whole number from 1 to {}", what, most));
  }
  return static_cast<std::uint32_t>(number);
}

}  // namespace

bool add_created_graphs(std::span<const Tree> steps, StepContext& context) {
  for (const Tree& step : steps) {
    if (step.find("reload") != nullptr) {
      break;
    }
    const Tree* argument = step.find("create");
    const Tree* path = argument != nullptr ? created_path(*argument) : nullptr;
    if (path == nullptr) {
      continue;
    }
    const std::optional<std::uint32_t> program = context.reader.add_graph(context.programs, *path);
    if (!program) {
      return false;
    }
    if (const Tree* name = argument->find("as")) {
      give_name(*name, *program, context);
    }
  }
  return true;
}

MaybeAction read_create(const Tree& argument, StepContext& context) {
  context.uses_world = true;
  compiler::expect_keys(argument, compiler::key_names(compiler::Mapping::Create), "'create'",
                        context.diagnostics);
  const Tree* path = created_path(argument);
  if (path == nullptr || path->is_null()) {
    context.diagnostics.report(codes::incomplete_scenario, argument.span,
                               "'create' names no graph; write {graph: wolf.yaml, as: alpha}");
    return std::nullopt;
  }
  const std::optional<std::uint32_t> index = context.reader.add_graph(context.programs, *path);
  if (!index) {
    return std::nullopt;
  }
  const Program& program = *context.programs.all[*index].program;
  CreateStep step{.program = *index};
  if (const Tree* name = argument.find("as")) {
    step.name = name->text;
  }
  if (const Tree* values = argument.find("set")) {
    step.values.variables = read_variables(*values, program, context);
  }
  if (const Tree* graph = argument.find("start")) {
    step.graph = find_graph(graph->text, graph->span, program, context.diagnostics).value_or(0);
  }
  return step;
}

MaybeAction read_broadcast(const Tree& argument, StepContext& context) {
  context.uses_world = true;
  const Tree* name = find_event_name(argument, "broadcast", context.diagnostics);
  if (name == nullptr) {
    return std::nullopt;
  }
  const auto declarer = find_declarer(context.programs, name->text, argument.find("values"));
  if (!declarer) {
    report_unknown(name->text, name->span, names_in_all(context.programs, event_names), "event",
                   context.diagnostics);
    return std::nullopt;
  }
  const Program& program = *context.programs.all[*declarer].program;
  const std::uint32_t event = gsg_find_event(program.loaded.get(), name->text.c_str());
  return BroadcastStep{*declarer, read_event_values(argument, name->text, program, event, context)};
}

std::optional<WorldSettings> read_world_settings(const Tree& tree, const Scenario& scenario,
                                                 StepContext& context) {
  WorldSettings settings{.traces_messages = context.reader.options().compile.trace};
  bool is_needed = context.uses_world || scenario.programs.needs_world();
  for (const ScenarioStep& step : scenario.steps) {
    const auto* reload = std::get_if<ReloadStep>(&step.action);
    is_needed = is_needed || (reload != nullptr && reload->programs.needs_world());
    settings.keeps_removed = settings.keeps_removed || step.at.program != 0 ||
                             step.at.ordinal != 1 || !step.at.given.empty();
  }
  if (const Tree* budget = tree.find("message_budget")) {
    is_needed = true;
    settings.message_budget =
        read_limit(*budget, "'message_budget'", most_message_budget, context.diagnostics);
  }
  if (const Tree* capacities = tree.find("capacities")) {
    is_needed = true;
    compiler::expect_mapping(*capacities, "'capacities', such as {wolf: 2},", context.diagnostics);
    for (const compiler::Entry& entry : capacities->entries) {
      if (!compiler::is_annotation(entry) && !context.is_lost) {
        find_programs(entry.key, entry.key_span, context.programs, context.diagnostics);
        settings.capacities[entry.key] =
            read_limit(entry.value, "a capacity", most_capacity, context.diagnostics);
      }
    }
  }
  return is_needed ? std::optional(settings) : std::nullopt;
}

}  // namespace gsg::cli
