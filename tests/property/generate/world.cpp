#include "tests/property/generate/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "tests/property/generate/graphs.hpp"

namespace gsg::property {
namespace {

constexpr std::array<const char*, 3> program_files{trial_file, "second.yaml", "third.yaml"};

/// A sort's first variable may be shared. Its last is the system's, so that others can read it.
bool has_public_variable(Sort sort) {
  return describe(sort).variables.size() > 1;
}

const std::string& public_variable(Sort sort) {
  return describe(sort).variables.back().first;
}

const char* random_reference(Dice& dice) {
  return dice.pick({"peer", "peer", "peer", "leader", "leader", "self"});
}

Yaml steps_as_one(std::initializer_list<Yaml> steps) {
  return Yaml::mapping({{"type", "Do"}, {"Output", Yaml::list(steps)}});
}

Yaml write_create(Dice& dice, const Outline& outline, ExpressionWriter& expressions,
                  const std::string& id) {
  Yaml node = Yaml::mapping({{"type", dice.pick(outline.creates)}, {"id", id}});
  node.add("peer", random_reference(dice));
  if (const Sort sort = expressions.any_sort(); has_public_variable(sort)) {
    node.add(public_variable(sort), expressions.fill(any_input_of_sort(sort)));
  }
  Yaml step = steps_as_one({node, fmt::format("{} = {}", dice.pick({"peer", "leader"}), id),
                            fmt::format("pack = slice(insert(pack, 0, {}.Instance), 0, 3)", id)});
  if (dice.percent(50)) {
    step.add("once", "true");
  }
  return step;
}

Yaml write_message(Dice& dice, const Outline& outline, ExpressionWriter& expressions) {
  const std::string event = dice.pick({"ping", "press", "hit", "hit", "bring"});
  Yaml node = Yaml::mapping({{"type", "Broadcast"}});
  if (dice.percent(70)) {
    node = Yaml::mapping({{"type", "Tell"}, {"To", random_reference(dice)}});
  }
  node.add("Event", event);
  if (event == "hit") {
    node.add("amount", expressions.write(Sort::Int));
  } else if (event == "bring") {
    node.add("load", expressions.fill(any_input_of_sort(outline.cargo)));
  }
  return node;
}

void move_variable(const std::string& name, Yaml& from, Yaml& to) {
  const auto found = std::ranges::find(from.children, name, &Yaml::key);
  to.append(*found);
  from.children.erase(found);
}

/// A variable that some programs share may be another's own.
void declare_world(Dice& dice, const Outline& outline, Yaml& file) {
  const Yaml reference = Yaml::mapping({{"type", "instance"}});
  Yaml shared = Yaml::mapping({{"leader", reference}});
  Yaml readable =
      Yaml::mapping({{"peer", reference}, {"pack", Yaml::mapping({{"type", "list<instance>"}})}});
  for (const Sort sort : outline.sorts) {
    if (dice.percent(80)) {
      move_variable(describe(sort).variables.front().first, *file.find("variables"), shared);
    }
    if (has_public_variable(sort)) {
      move_variable(public_variable(sort), *file.find("variables"), readable);
    }
  }
  file.find("system")->add("shared", std::move(shared));
  file.find("system")->add("variables", std::move(readable));
  if (!outline.is_dataflow) {
    Yaml creates = Yaml::mapping();
    for (std::size_t i = 0; i < outline.creates.size(); ++i) {
      creates.add(outline.creates[i], program_files.at(i));
    }
    file.add("creates", std::move(creates));
  } else if (dice.percent(40)) {
    file.find("outputs")->add("asked", dice.pick({"leader.k", "is_running(leader)"}));
  }
}

/// The programs have the same types, so that the game's values suit any of them. Only a number may
/// be an int in one and a float in another, and then messages must be converted, or don't fit.
Yaml write_program(Dice& dice, const Outline& world) {
  const Family family = dice.pick({Family::Flow, Family::Flow, Family::Flow, Family::StateMachine,
                                   Family::StateMachine, Family::Dataflow});
  Outline outline = random_outline(dice, family);
  outline.sorts = world.sorts;
  outline.creates = world.creates;
  const bool carries_numbers = world.cargo == Sort::Int || world.cargo == Sort::Float;
  outline.cargo = carries_numbers ? dice.pick({Sort::Int, Sort::Float}) : world.cargo;
  outline.has_formula = false;
  outline.has_part = outline.has_part && family == Family::Flow;
  Yaml file = write_file(dice, family, outline);
  if (!outline.creates.empty()) {
    declare_world(dice, outline, file);
  }
  return file;
}

HostStep random_world_step(Dice& dice, const Outline& outline) {
  using enum HostStep::Kind;
  const int roll = dice.below(100);
  HostStep step{Recover};
  if (roll < 6) {
    step.kind = dice.pick({Add, Add, Stop});
  } else if (roll < 10) {
    step = random_send(dice, outline);
    step.kind = Broadcast;
  } else if (roll < 12) {
    // These go round the wheels in which sleepers are filed.
    step = {Tick, "", dice.pick({7.9, 20.0, 9000.0})};
  } else if (roll < 18) {
    // Some wait for this, which only the game is likely to do.
    step = {.kind = Set, .name = "k", .value = 7};
  } else if (roll < 92) {
    step = random_step(dice, outline, dice.percent(10));
  }
  step.target = dice.below(12);
  return step;
}

std::vector<HostStep> random_world_steps(Dice& dice, const Outline& outline) {
  using enum HostStep::Kind;
  std::vector<HostStep> steps;
  for (int count = dice.between(30, 60), added = 0; count > 0; --count) {
    const HostStep step =
        added < 4 ? HostStep{.kind = Add, .target = added++} : random_world_step(dice, outline);
    steps.push_back(step);
    // A few are left new, until some later step happens to start them. -1 is the youngest.
    if (step.kind == Add && dice.percent(90)) {
      steps.push_back({.kind = Start, .target = -1});
    }
    // One that has been busy is only looked at again after many ticks.
    if (dice.percent(4)) {
      steps.insert(steps.end(), 18, {Tick, "", dice.pick({0.0, 0.01, 0.05})});
    }
  }
  return steps;
}

}  // namespace

Trial generate_world(bool talks, std::uint64_t seed) {
  Dice dice(seed);
  Outline outline = random_outline(dice, Family::StateMachine);
  const int program_count = dice.between(2, 3);
  for (int i = 0; talks && i < program_count; ++i) {
    outline.creates.push_back(fmt::format("Make{}", i));
  }
  Trial trial{.graph = write_program(dice, outline), .seed = seed};
  for (int i = 1; i < program_count; ++i) {
    trial.used_files.add(program_files.at(i), write_program(dice, outline));
  }
  trial.steps = random_world_steps(dice, outline);
  return trial;
}

Trial with_all_shared(Trial trial) {
  Yaml* system = trial.graph.find("system");
  // Shrinking may have taken either away.
  if (Yaml* variables = trial.graph.find("variables"); system != nullptr && variables != nullptr) {
    system->add("shared", std::exchange(*variables, Yaml::mapping()));
    variables->key = "variables";
  }
  return trial;
}

void offer_references(const Outline& outline, ExpressionWriter& expressions) {
  expressions.offer(Sort::Bool, "(leader == self)");
  // A dataflow graph can't ask in a function or a loop, so `declare_world` gives it its questions.
  if (outline.is_dataflow) {
    return;
  }
  expressions.offer(Sort::Bool, "is_running(peer)");
  expressions.offer(Sort::Int, "sum(other in pack, other.k)");
  for (const Sort sort : outline.sorts) {
    // Without the variable itself, the offers would crowd out what may be shared.
    expressions.offer(sort, describe(sort).variables.front().first);
    if (has_public_variable(sort)) {
      expressions.offer(sort, (sort == Sort::Int ? "leader." : "peer.") + public_variable(sort));
    }
  }
}

Yaml write_world_step(Dice& dice, const Outline& outline, ExpressionWriter& expressions,
                      const std::string& id) {
  const int roll = dice.below(100);
  if (roll < 25) {
    return write_create(dice, outline, expressions, id);
  }
  if (roll < 70) {
    return write_message(dice, outline, expressions);
  }
  if (roll < 78) {
    return Yaml::mapping({{"type", "Halt"}, {"Instance", random_reference(dice)}});
  }
  return dice.pick({"leader = self", "peer = leader", "i += 1", "p = not p"});
}

Yaml write_world_wait(Dice& dice, ExpressionWriter& expressions, const std::string& id) {
  Yaml wait = Yaml::mapping(
      {{"type", "WaitFinished"}, {"Instances", dice.pick({"peer", "leader", "pack", "pack"})}});
  if (dice.percent(50)) {
    const char* condition =
        dice.pick({"not p", "i % 3 == 2", "x > 0.5 and i > 0", "i > $i", "k == 7", "k == 7"});
    wait = Yaml::mapping({{"type", "WaitUntil"}, {"Condition", expressions.fill(condition)}});
  }
  return steps_as_one({wait, Yaml::mapping({{"type", "Log"}, {"Message", id + " has waited"}})});
}

}  // namespace gsg::property
