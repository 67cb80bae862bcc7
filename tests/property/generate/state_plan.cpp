#include "tests/property/generate/state_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gsg::property {
namespace {

bool can_complete(const PlannedState& state) {
  return state.is_parallel() ? std::ranges::any_of(state.children, can_complete)
                             : std::ranges::any_of(state.children, &PlannedState::is_final);
}

void add_targets_within(Dice& dice, const PlannedState& state, bool own_history, Yaml& targets) {
  if (own_history && !state.histories.empty() && dice.percent(35)) {
    targets.append(state.path + "/" + dice.pick(state.histories));
    return;
  }
  const PlannedState& chosen = dice.pick(state.children);
  for (const PlannedState& child : state.children) {
    if (&child != &chosen && !(state.is_parallel() && dice.percent(60))) {
      continue;
    }
    if (child.children.empty() || dice.percent(child.is_layer ? 10 : 35)) {
      targets.append(child.path);
    } else {
      add_targets_within(dice, child, true, targets);
    }
  }
}

}  // namespace

std::vector<PlannedState> StatePlanner::plan_layers(int size) {
  last_count_ = count_ + size;
  std::vector<PlannedState> layers;
  for (int count = dice_->pick({1, 1, 2, 3}); count > 0; --count) {
    layers.push_back(plan("", true, dice_->between(1, 3)));
  }
  return layers;
}

PlannedState StatePlanner::plan(const std::string& parent, bool is_layer, int depth) {
  const std::string name = fmt::format("{}{}", is_layer ? 'L' : 'S', count_++);
  PlannedState state{name, parent + name, is_layer};
  const bool may_nest = depth > 0 && count_ <= last_count_;
  if (is_layer ? !parent.empty() && dice_->percent(4) : !may_nest || dice_->percent(55)) {
    return state;
  }
  const bool parallel = may_nest && dice_->percent(is_layer ? 6 : 40);
  for (int count = dice_->between(2, parallel ? 2 + dice_->below(2) : 3); count > 0; --count) {
    const int child_depth = parallel && !is_layer ? depth : depth - 1;
    state.children.push_back(plan(state.path + "/", parallel, child_depth));
  }
  PlannedState& last = state.children.back();
  if (!parallel && last.children.empty()) {
    last.is_final = dice_->percent(parent.empty() ? 10 : 35);
    last.is_choice = !last.is_final && dice_->percent(15);
  }
  for (int count = is_statechart_ ? dice_->pick({0, 0, 1, 1, 2}) : 0; count > 0; --count) {
    state.histories.push_back(fmt::format("H{}", count));
  }
  return state;
}

std::vector<std::string> paths_within(const PlannedState& state) {
  std::vector<std::string> paths;
  for (const PlannedState& child : state.children) {
    if (!child.is_layer) {
      paths.push_back(child.path);
    }
    const std::vector<std::string> below = paths_within(child);
    paths.insert(paths.end(), below.begin(), below.end());
  }
  return paths;
}

std::vector<std::string> completions_within(const PlannedState& state) {
  std::vector<std::string> events;
  if (can_complete(state)) {
    events.push_back("done.state." + state.name);
  }
  for (const PlannedState& child : state.children) {
    const std::vector<std::string> below = completions_within(child);
    events.insert(events.end(), below.begin(), below.end());
  }
  return events;
}

Yaml random_targets(Dice& dice, const PlannedState& state, bool own_history) {
  Yaml targets = Yaml::list();
  add_targets_within(dice, state, own_history, targets);
  return targets.children.size() == 1 ? targets.children[0] : targets;
}

}  // namespace gsg::property
