#include <fmt/format.h>

#include <utility>

#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/steps.hpp"

namespace gsg::property {
namespace {

/// The states are laid out first, since transitions and guards name any of them.
struct PlannedState {
  std::string name;
  std::string path;
  bool is_layer = false;
  bool is_final = false;
  std::vector<PlannedState> children;

  bool is_parallel() const { return !children.empty() && children[0].is_layer; }
};

void list_targets(const PlannedState& state, std::vector<std::string>& paths) {
  for (const PlannedState& child : state.children) {
    if (!child.is_layer) {
      paths.push_back(child.path);
    }
    list_targets(child, paths);
  }
}

class StateMachineWriter {
 public:
  explicit StateMachineWriter(Dice& dice)
      : dice_(dice),
        expressions_(dice),
        steps_(dice, expressions_),
        step_chance_(dice.pick({5, 20, 40})) {}

  Yaml write() {
    std::vector<PlannedState> layers;
    for (int count = dice_.pick({1, 1, 2, 3}); count > 0; --count) {
      layers.push_back(plan("", true, dice_.between(1, 3)));
    }
    expressions_.offer(Sort::Int, "Sense($i)");
    Yaml written = Yaml::mapping();
    for (const PlannedState& layer : layers) {
      targets_.clear();
      list_targets(layer, targets_);
      expressions_.offer(Sort::Bool, fmt::format("in_state({})", dice_.pick(targets_)));
      expressions_.offer(Sort::Bool, fmt::format("in_state({})", dice_.pick(targets_)));
      written.add(layer.name, state(layer, layer));
    }
    steps_.connect(written);
    return written;
  }

 private:
  PlannedState plan(const std::string& parent, bool is_layer, int depth) {
    const std::string name = fmt::format("{}{}", is_layer ? 'L' : 'S', state_count_++);
    PlannedState state{name, parent + name, is_layer};
    if (!is_layer && (depth <= 0 || state_count_ > 16 || dice_.percent(55))) {
      return state;
    }
    const bool parallel = !is_layer && dice_.percent(40);
    for (int count = dice_.between(2, parallel ? 2 + dice_.below(2) : 3); count > 0; --count) {
      state.children.push_back(plan(state.path + "/", parallel, parallel ? depth : depth - 1));
    }
    PlannedState& last = state.children.back();
    last.is_final = last.children.empty() && dice_.percent(parent.empty() ? 10 : 35);
    return state;
  }

  Yaml state(const PlannedState& planned, const PlannedState& parent) {
    Yaml written = Yaml::mapping();
    add_behaviour(written);
    if (planned.is_final) {
      written.add("final", "true");
      return written;
    }
    Yaml transitions = Yaml::list();
    for (int count = planned.is_layer ? dice_.pick({0, 0, 0, 1}) : dice_.between(1, 3); count > 0;
         --count) {
      transitions.append(transition(parent, false));
    }
    written.add("transitions", std::move(transitions));
    if (planned.is_layer && dice_.percent(30)) {
      written.add("priority", dice_.pick({"-1", "1", "2"}));
    }
    if (planned.is_layer && dice_.percent(35)) {
      written.add("any", Yaml::list({transition(planned, true), transition(planned, true)}));
    }
    if (!planned.children.empty()) {
      add_children(planned, written);
    }
    return written;
  }

  void add_children(const PlannedState& planned, Yaml& written) {
    if (!planned.is_parallel() && dice_.percent(35)) {
      written.add("history", dice_.pick({"shallow", "deep"}));
    }
    if (!planned.is_parallel() && dice_.percent(20)) {
      written.add("initial", dice_.pick(planned.children).name);
    }
    Yaml children = Yaml::mapping();
    for (const PlannedState& child : planned.children) {
      children.add(child.name, state(child, planned));
    }
    written.add(planned.is_parallel() ? "layers" : "states", std::move(children));
  }

  void add_behaviour(Yaml& written) {
    if (dice_.percent(15)) {
      written.add("type", "Pose");
      written.add("Amount", expressions_.write(Sort::Int));
    }
    if (dice_.percent(step_chance_ + 10)) {
      written.add("enter", steps_.steps({dice_.between(0, 2), true, false}));
    }
    for (const char* key : {"tick", "exit"}) {
      if (dice_.percent(step_chance_)) {
        written.add(key, steps_.steps({0, false, false}));
      }
    }
  }

  /// Its target is usually inside `near`.
  Yaml transition(const PlannedState& near, bool is_any) {
    Yaml written = Yaml::mapping();
    const bool is_reaction = dice_.percent(12);
    if (!is_reaction) {
      std::vector<std::string> close;
      list_targets(near, close);
      written.add("to", dice_.pick(is_any || dice_.percent(70) ? close : targets_));
    }
    if (!is_reaction && dice_.percent(25)) {
      written.add("priority", dice_.pick({"-1", "1", "2"}));
    }
    if (!is_reaction && dice_.percent(is_any ? 5 : 18)) {
      make_immediate(written);
      return written;
    }
    add_cause(written);
    if (is_any && !is_reaction && dice_.percent(30)) {
      written.add("reenter", "true");
    }
    if (is_reaction || dice_.percent(step_chance_)) {
      written.add("do", steps_.steps({0, false, false}));
    }
    return written;
  }

  void add_cause(Yaml& written) {
    const int roll = dice_.below(100);
    if (roll < 52) {
      const std::string event = dice_.pick({"ping", "hit", "press"});
      written.add("event", event);
      if (dice_.percent(40)) {
        written.add("when", expressions_.fill_around(event == "hit" ? "event.amount > 1 or $" : "$",
                                                     Sort::Bool));
      }
    } else if (roll < 76) {
      written.add("when", expressions_.fill_around(
                              dice_.pick({"$", "$", "__stateTime > 0.4375 and $"}), Sort::Bool));
    } else {
      written.add("after", expressions_.duration());
      if (dice_.percent(25)) {
        written.add("when", expressions_.write(Sort::Bool));
      }
    }
  }

  /// Spending `fuel` keeps a cycle of these from running for ever.
  void make_immediate(Yaml& written) {
    const bool on_done = dice_.percent(60);
    written.add(on_done ? "done" : "immediate", "true");
    if (on_done && dice_.percent(30)) {
      return;
    }
    written.add("when",
                on_done ? "fuel > 0" : expressions_.fill_around("fuel > 0 and $", Sort::Bool));
    written.add("do", "fuel -= 1");
  }

  Dice& dice_;
  ExpressionWriter expressions_;
  StepWriter steps_;
  int step_chance_;
  int state_count_ = 0;
  /// The states of the top-level layer that is being written.
  std::vector<std::string> targets_;
};

}  // namespace

void write_state_machine(Dice& dice, Yaml& graph) {
  graph.add("layers", StateMachineWriter(dice).write());
}

}  // namespace gsg::property
