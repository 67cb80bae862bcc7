#include "tests/property/generate/trial.hpp"

#include <fmt/format.h>

#include "tests/property/generate/expressions.hpp"
#include "tests/property/generate/graphs.hpp"

namespace gsg::property {
namespace {

/// Its input is Amount and its output Result, unless `more` says otherwise.
Yaml host_node_type(const char* kind, bool has_result,
                    std::initializer_list<std::pair<const char*, Yaml>> more = {}) {
  Yaml type = Yaml::mapping(more);
  type.is_whole = true;
  type.add("kind", kind);
  if (more.size() == 0 || std::string_view(more.begin()->first) != "inputs") {
    type.add("inputs", Yaml::mapping({{"Amount", "int"}}));
  }
  if (has_result) {
    type.add("outputs", Yaml::mapping({{"Result", "int"}}));
  }
  return type;
}

/// ScriptedHost implements these.
Yaml host_node_types(Family family) {
  Yaml types = Yaml::mapping(
      {{"Sense", host_node_type("query", true)},
       {"Mix",
        host_node_type("pure", true,
                       {{"inputs", Yaml::mapping({{"Amount", "int"}, {"Other", "int"}})}})}});
  if (family == Family::Dataflow || family == Family::MemorylessDataflow) {
    const Yaml inputs =
        Yaml::mapping({{"Level", Yaml::mapping({{"type", "float"}, {"optional", "true"}})},
                       {"Route", Yaml::mapping({{"type", "int"}, {"multi", "true"}})}});
    types.add("Emit", host_node_type("process", true));
    types.add("Meter", host_node_type("process", true, {{"inputs", inputs}}));
    return types;
  }
  const Yaml options =
      Yaml::mapping({{"Options", Yaml::mapping({{"triggers", Yaml::list({"Output"})}})}});
  types.add("Act",
            host_node_type("action", true, {{"triggers", Yaml::list({"Output", "Failed"})}}));
  types.add("Task", host_node_type("latent", true,
                                   {{"triggers", Yaml::list({"Done", "Failed", "Output"})}}));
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

Yaml declarations(Family family, const char* base, bool fan_out) {
  Yaml system =
      Yaml::mapping({{"id", "trial"}, {"extends", base}, {"nodes", host_node_types(family)}});
  if (!fan_out) {
    system.add("features", Yaml::mapping({{"fan_out", "false"}}));
  }
  Yaml graph = Yaml::mapping({{"system", system},
                              {"variables", Yaml::mapping({{"p", "true"},
                                                           {"q", "false"},
                                                           {"r", "true"},
                                                           {"i", "0"},
                                                           {"j", "1"},
                                                           {"k", "2"},
                                                           {"x", "0.0"},
                                                           {"y", "0.5"},
                                                           {"z", "2.0"},
                                                           {"fuel", "8"}})}});
  if (family == Family::Flow || family == Family::StateMachine) {
    const Yaml press =
        family == Family::Flow ? Yaml::mapping() : Yaml::mapping({{"buffer", "0.5"}});
    graph.add("events", Yaml::mapping({{"ping", Yaml::mapping()},
                                       {"hit", Yaml::mapping({{"amount", "int"}})},
                                       {"press", press}}));
  }
  return graph;
}

HostStep random_set(Dice& dice) {
  const int sort = dice.below(3);
  const char* name = variables_by_sort[sort][dice.below(3)];
  const double number = sort == 0 ? dice.below(2) : dice.between(-2, 5) * (sort == 1 ? 1 : 0.5);
  return {HostStep::Kind::Set, name, number};
}

HostStep random_step(Dice& dice, bool dataflow) {
  using enum HostStep::Kind;
  const int roll = dice.below(100);
  if (roll < (dataflow ? 20 : 45)) {
    return {Tick, "", dice.pick({0.25, 0.25, 0.25, 0.25, 0.125, 0.1, 0.1, 0.5, 1.5, 0.0})};
  }
  if (roll < 60) {
    return random_set(dice);
  }
  if (roll < 84) {
    return dataflow ? HostStep{Evaluate}
                    : HostStep{Send, dice.pick({"ping", "hit", "press"}), 1.0 * dice.below(4)};
  }
  if (roll < 94) {
    return dataflow
               ? HostStep{MarkDirty, dice.pick({"i", "j", "p", "x", "n0", "n1", "n2", "n3", "n4"})}
               : HostStep{Resume, "", 1.0 * dice.below(12)};
  }
  return roll < 96 ? HostStep{Set, "fuel", 6} : HostStep{Start};
}

std::vector<HostStep> random_steps(Dice& dice, bool dataflow) {
  std::vector<HostStep> steps{random_set(dice), {HostStep::Kind::Start}};
  for (int run = dice.pick({1, 1, 2}); run > 0; --run) {
    for (int count = dice.between(8, 30); count > 0; --count) {
      steps.push_back(random_step(dice, dataflow));
    }
    steps.push_back({HostStep::Kind::Stop});
    if (run > 1) {
      steps.push_back({HostStep::Kind::Start});
    }
  }
  return steps;
}

}  // namespace

Trial generate_trial(Family family, std::uint64_t seed) {
  Dice dice(seed);
  Trial trial{.seed = seed};
  if (family == Family::Flow) {
    const bool fan_out = dice.percent(85);
    trial.graph = declarations(family, "flow", fan_out);
    write_flow_graph(dice, fan_out, trial.graph);
  } else if (family == Family::StateMachine) {
    trial.graph = declarations(family, "state_machine", true);
    write_state_machine(dice, trial.graph);
  } else {
    trial.graph = declarations(family, "dataflow", true);
    write_dataflow_graph(dice, family == Family::Dataflow, trial.graph);
  }
  trial.steps = random_steps(dice, family != Family::Flow && family != Family::StateMachine);
  return trial;
}

std::string to_text(const HostStep& step) {
  switch (step.kind) {
    case HostStep::Kind::Start:
      return "start";
    case HostStep::Kind::Stop:
      return "stop";
    case HostStep::Kind::Tick:
      return fmt::format("advance: {}", step.number);
    case HostStep::Kind::Set:
      return fmt::format("set: {{{}: {}}}", step.name, step.number);
    case HostStep::Kind::Send:
      return step.name == "hit"
                 ? fmt::format("send: {{event: hit, values: {{amount: {}}}}}", step.number)
                 : "send: " + step.name;
    case HostStep::Kind::Resume:
      return "resume";
    case HostStep::Kind::Evaluate:
      return "evaluate";
    default:
      return "mark_dirty: " + step.name;
  }
}

std::string to_text(const Trial& trial) {
  std::string text = fmt::format("{}---\nseed: {}\nsteps:\n", to_text(trial.graph), trial.seed);
  for (const HostStep& step : trial.steps) {
    text += fmt::format("  - {}\n", to_text(step));
  }
  return text;
}

}  // namespace gsg::property
