#include "tests/property/generate/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/variants.hpp"
#include "tests/property/generate/world.hpp"

namespace gsg::property {
namespace {

/// Its input is Amount and its output Result, unless `more` says otherwise.
Yaml host_node_type(const char* kind, bool has_result,
                    std::initializer_list<std::pair<const char*, Yaml>> more = {}) {
  Yaml type = Yaml::mapping(more);
  type.is_whole = true;
  type.add("kind", kind);
  if (std::string_view(kind) == "latent") {
    type.add("state_bytes", "4");
  }
  if (more.size() == 0 || std::string_view(more.begin()->first) != "inputs") {
    type.add("inputs", Yaml::mapping({{"Amount", "int"}}));
  }
  if (has_result) {
    type.add("outputs", Yaml::mapping({{"Result", "int"}}));
  }
  return type;
}

Yaml cargo_node_type(const char* kind, Sort cargo) {
  const std::string& type = describe(cargo).type;
  return host_node_type(kind, false,
                        {{"inputs", Yaml::mapping({{"Load", type}})},
                         {"outputs", Yaml::mapping({{"Result", type}})}});
}

bool is_dataflow(Family family) {
  return family == Family::Dataflow || family == Family::MemorylessDataflow;
}

/// ScriptedHost implements these.
Yaml host_node_types(Family family, Sort cargo) {
  Yaml types = Yaml::mapping(
      {{"Sense", host_node_type("query", true)},
       {"Mix",
        host_node_type("pure", true,
                       {{"inputs", Yaml::mapping({{"Amount", "int"}, {"Other", "int"}})}})}});
  if (is_dataflow(family)) {
    const Yaml inputs =
        Yaml::mapping({{"Level", Yaml::mapping({{"type", "float"}, {"optional", "true"}})},
                       {"Route", Yaml::mapping({{"type", "int"}, {"multi", "true"}})}});
    types.add("Emit", host_node_type("process", true));
    types.add("Meter", host_node_type("process", true, {{"inputs", inputs}}));
    types.add("Hold", cargo_node_type("process", cargo));
    return types;
  }
  const Yaml options =
      Yaml::mapping({{"Options", Yaml::mapping({{"triggers", Yaml::list({"Output"})}})}});
  types.add("Act",
            host_node_type("action", true, {{"triggers", Yaml::list({"Output", "Failed"})}}));
  types.add("Task", host_node_type("latent", true,
                                   {{"triggers", Yaml::list({"Done", "Failed", "Output"})}}));
  types.add("Carry", cargo_node_type("latent", cargo));
  types.add("Motor", host_node_type("latent", false, {{"pins", Yaml::list({"Start", "Nudge"})}}));
  types.add("Menu", host_node_type("latent", false,
                                   {{"inputs", Yaml::mapping()},
                                    {"multiports", options},
                                    {"triggers", Yaml::list({"Done"})}}));
  if (family == Family::StateMachine) {
    types.add("Pose", host_node_type("state", false));
  }
  return types;
}

/// The game's steps rely on these types, so shrinking may not change them.
Yaml whole(Yaml declaration) {
  declaration.is_whole = true;
  return declaration;
}

Yaml declare_events(Family family, const Outline& outline) {
  const Yaml hit = whole(Yaml::mapping({{"amount", "int"}}));
  const Yaml press = family == Family::Flow ? Yaml::mapping() : Yaml::mapping({{"buffer", "0.5"}});
  Yaml bring = whole(press);
  bring.add("load", describe(outline.cargo).type);
  Yaml events =
      Yaml::mapping({{"ping", Yaml::mapping()}, {"hit", hit}, {"press", press}, {"bring", bring}});
  if (outline.is_statechart) {
    events.add("hit.hard", hit);
    events.add("key.up", Yaml::mapping());
    events.add("key.down", Yaml::mapping());
  }
  return events;
}

Yaml declare_variables(const Outline& outline) {
  Yaml variables = Yaml::mapping({{"fuel", "8"}});
  for (const Sort sort : outline.sorts) {
    for (const auto& [name, declaration] : describe(sort).variables) {
      variables.add(name, whole(declaration));
    }
  }
  return variables;
}

Yaml declarations(Family family, const Outline& outline) {
  const char* steps_base = family == Family::Flow ? "flow" : "state_machine";
  const char* base = is_dataflow(family) ? "dataflow" : steps_base;
  Yaml system = Yaml::mapping(
      {{"id", "trial"}, {"extends", base}, {"nodes", host_node_types(family, outline.cargo)}});
  if (!outline.fan_out) {
    system.add("features", Yaml::mapping({{"fan_out", "false"}}));
  }
  if (std::ranges::count(outline.sorts, Sort::Stack) != 0) {
    declare_stacks(system);
  }
  Yaml file = Yaml::mapping({{"system", system}, {"variables", declare_variables(outline)}});
  if (!is_dataflow(family)) {
    file.add("events", declare_events(family, outline));
  }
  return file;
}

void declare_constants(Dice& dice, Outline& outline, Yaml& file) {
  Yaml constants = Yaml::mapping();
  for (const Sort sort : outline.sorts) {
    if (dice.percent(25)) {
      const auto& [name, declaration] = dice.pick(describe(sort).variables);
      constants.add("first_" + name, whole(declaration));
      outline.constants.emplace_back(sort, "first_" + name);
    }
  }
  file.add("constants", std::move(constants));
}

/// Each file has its own variables, and sees none of its user's functions or constants. Gives the
/// `uses` of the trial's own graph.
Yaml add_used_files(Dice& dice, Family family, Outline outline, Trial& trial) {
  outline.graphs.clear();
  Yaml uses = Yaml::mapping();
  if (outline.has_formula) {
    Yaml file = Yaml::mapping({{"system", "dataflow"}, {"variables", declare_variables(outline)}});
    write_formula(dice, outline, file);
    trial.used_files.add("formula.yaml", std::move(file));
    uses.add("Formula", "formula.yaml");
  }
  // A flow graph has its Part beside it, in a container.
  if (outline.has_part && family == Family::StateMachine) {
    Yaml variables = declare_variables(outline);
    variables.add("own", "0");
    Yaml file = Yaml::mapping({{"system", "flow"},
                               {"variables", variables},
                               {"events", declare_events(family, outline)}});
    write_part(dice, outline, file);
    trial.used_files.add("part.yaml", std::move(file));
    uses.add("Part", "part.yaml");
  }
  return uses;
}

HostStep random_set(Dice& dice, const Outline& outline) {
  const Sort sort = dice.pick(outline.sorts);
  return {.kind = HostStep::Kind::Set,
          .name = dice.pick(describe(sort).variables).first,
          .value = random_value(dice, sort)};
}

HostStep random_start(Dice& dice, const Outline& outline) {
  return {HostStep::Kind::Start, outline.graphs.empty() ? "" : dice.pick(outline.graphs)};
}

std::vector<HostStep> random_steps(Dice& dice, const Outline& outline, bool dataflow) {
  std::vector<HostStep> steps{random_set(dice, outline)};
  for (int run = dice.pick({1, 1, 2}); run > 0; --run) {
    steps.push_back(random_start(dice, outline));
    for (int count = dice.between(8, 30); count > 0; --count) {
      steps.push_back(random_step(dice, outline, dataflow));
      if (outline.is_queueing) {
        steps.push_back(random_send(dice, outline));
      }
    }
    steps.push_back({HostStep::Kind::Stop});
  }
  return steps;
}

std::string send_text(const HostStep& step) {
  if (step.name != "bring" && !step.name.starts_with("hit")) {
    return "send: " + step.name;
  }
  return fmt::format("send: {{event: {}, values: {{{}: {}}}}}", step.name,
                     step.name == "bring" ? "load" : "amount", to_text(step.value));
}

}  // namespace

Outline random_outline(Dice& dice, Family family) {
  Outline outline{.sorts = {Sort::Bool, Sort::Int, Sort::Float}};
  outline.is_tangled = !is_dataflow(family) && dice.percent(family == Family::Flow ? 40 : 20);
  const auto add_sort = [&](Sort sort, int chance) {
    const bool is_added = dice.percent(outline.is_tangled ? chance / 4 : chance);
    if (is_added) {
      outline.sorts.push_back(sort);
    }
    return is_added;
  };
  if (add_sort(Sort::Vector, 45)) {
    add_sort(Sort::VectorList, 25);
  }
  if (add_sort(Sort::String, 35)) {
    add_sort(Sort::StringList, 45);
    add_sort(Sort::Tally, 30);
  }
  if (add_sort(Sort::IntList, 40)) {
    add_sort(Sort::Grid, 25);
  }
  if (add_sort(Sort::Stack, 25)) {
    add_sort(Sort::Bag, 50);
    add_sort(Sort::Shelf, 35);
  }
  outline.is_dataflow = is_dataflow(family);
  outline.functions_draw = !outline.is_dataflow;
  outline.functions_take_risks = family == Family::Flow;
  outline.has_part = !outline.is_dataflow && dice.percent(25);
  outline.has_formula = dice.percent(10);
  outline.cargo = dice.percent(40) ? outline.sorts.back() : dice.pick(outline.sorts);
  if (!is_dataflow(family) && dice.percent(25)) {
    outline.graphs = {"Main", "Other"};
  }
  outline.fan_out = family != Family::Flow || dice.percent(85);
  outline.is_statechart = family == Family::StateMachine && dice.percent(65);
  outline.is_queueing = family == Family::StateMachine && dice.percent(25);
  return outline;
}

/// No graph declares `hit.soft`, `key.side` or `noise`, so they are sent as whatever matches.
HostStep random_send(Dice& dice, const Outline& outline) {
  const std::string event =
      outline.is_statechart && dice.percent(40)
          ? dice.pick({"hit.hard", "hit.soft", "key.up", "key.down", "key.side", "noise"})
          : dice.pick({"ping", "ping", "hit", "hit", "press", "press", "bring"});
  return {.kind = HostStep::Kind::Send,
          .name = event,
          .value = event == "bring" ? random_value(dice, outline.cargo) : dice.below(4)};
}

HostStep random_step(Dice& dice, const Outline& outline, bool dataflow) {
  using enum HostStep::Kind;
  const int roll = dice.below(100);
  if (roll < (dataflow ? 20 : 42)) {
    return {Tick, "", dice.pick({0.25, 0.25, 0.25, 0.25, 0.125, 0.1, 0.1, 0.5, 1.5, 0.0})};
  }
  if (roll < 57) {
    return random_set(dice, outline);
  }
  if (roll < 84) {
    return dataflow ? HostStep{Evaluate} : random_send(dice, outline);
  }
  if (roll < 94) {
    return dataflow
               ? HostStep{MarkDirty,
                          dice.pick({"i", "j", "p", "x", "v", "s", "n0", "n1", "n2", "n3", "n4"})}
               : HostStep{Resume, "", 1.0 * dice.below(12)};
  }
  return roll < 96 ? HostStep{.kind = Set, .name = "fuel", .value = 6}
                   : random_start(dice, outline);
}

Yaml write_file(Dice& dice, Family family, Outline outline) {
  Yaml file = declarations(family, outline);
  declare_constants(dice, outline, file);
  write_functions(dice, outline, "f", file);
  if (family == Family::Flow) {
    write_flow_graph(dice, outline, file);
  } else if (family == Family::StateMachine) {
    write_state_machine(dice, outline, file);
  } else {
    write_dataflow_graph(dice, outline, family == Family::Dataflow, file);
  }
  return file;
}

Trial generate_trial(Family family, std::uint64_t seed) {
  if (family == Family::World || family == Family::SilentWorld) {
    return generate_world(family == Family::World, seed);
  }
  Dice dice(seed);
  Trial trial{.seed = seed};
  const Outline outline = random_outline(dice, family);
  Yaml uses = add_used_files(dice, family, outline, trial);
  trial.graph = write_file(dice, family, outline);
  trial.graph.add("uses", std::move(uses));
  trial.steps = random_steps(dice, outline, is_dataflow(family));
  add_variants(dice, outline, trial);
  return trial;
}

std::string to_text(const HostStep& step) {
  switch (step.kind) {
    case HostStep::Kind::Start:
      return step.name.empty() ? "start" : "start: " + step.name;
    case HostStep::Kind::Stop:
      return "stop";
    case HostStep::Kind::Tick:
      return fmt::format("advance: {}", step.number);
    case HostStep::Kind::Set:
      return fmt::format("set: {{{}: {}}}", step.name, to_text(step.value));
    case HostStep::Kind::Send:
      return send_text(step);
    case HostStep::Kind::Resume:
      return "resume";
    case HostStep::Kind::Evaluate:
      return "evaluate";
    case HostStep::Kind::Add:
      return "add";
    case HostStep::Kind::Broadcast:
      return "broadcast, as in " + send_text(step);
    case HostStep::Kind::Recover:
      return "recover";
    default:
      return "mark_dirty: " + step.name;
  }
}

std::map<std::string, std::string> files_of(const Trial& trial) {
  std::map<std::string, std::string> files{{trial_file, to_text(trial.graph)}};
  for (const Yaml& file : trial.used_files.children) {
    files[file.key] = to_text(file);
  }
  for (const Variant& variant : trial.variants) {
    write_variant(variant, files);
  }
  return files;
}

std::string to_text(const Trial& trial) {
  std::string text;
  for (const auto& [name, content] : files_of(trial)) {
    text += content.empty() ? "" : fmt::format("# {}\n{}---\n", name, content);
  }
  text += fmt::format("seed: {}\nsteps:\n", trial.seed);
  for (const HostStep& step : trial.steps) {
    text += fmt::format("  - {}{}\n", to_text(step),
                        step.target != 0 ? fmt::format("  # to {}", step.target) : "");
  }
  return text;
}

}  // namespace gsg::property
