#pragma once

// A machine's states are laid out before they are written, since transitions and guards name any
// of them.

#include <string>
#include <vector>

#include "tests/property/generate/dice.hpp"
#include "tests/property/generate/yaml.hpp"

namespace gsg::property {

struct PlannedState {
  std::string name;
  std::string path;
  bool is_layer = false;
  bool is_final = false;
  /// It is left at once, by whichever of its immediate transitions holds.
  bool is_choice = false;
  std::vector<PlannedState> children;
  /// The names of its history pseudo-states.
  std::vector<std::string> histories;

  bool is_parallel() const { return !children.empty() && children[0].is_layer; }
};

/// Lays out top-level layers. No two states from one planner have the same name.
class StatePlanner {
 public:
  StatePlanner(Dice& dice, bool is_statechart) : dice_(&dice), is_statechart_(is_statechart) {}

  /// The top-level layers of one graph. It stops nesting once it has about `size` states.
  std::vector<PlannedState> plan_layers(int size);

 private:
  PlannedState plan(const std::string& parent, bool is_layer, int depth);

  Dice* dice_;
  bool is_statechart_;
  int count_ = 0;
  int last_count_ = 0;
};

/// The paths of the states within a state, without the layers.
std::vector<std::string> paths_within(const PlannedState& state);
/// The `done.state` events that the state and those within it can raise.
std::vector<std::string> completions_within(const PlannedState& state);
/// A value for `to` or `initial`: states and pseudo-states within `state` that can be entered
/// together. It only names a pseudo-state of `state` itself if `own_history` allows.
Yaml random_targets(Dice& dice, const PlannedState& state, bool own_history);

}  // namespace gsg::property
