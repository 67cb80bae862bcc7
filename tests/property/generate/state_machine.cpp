#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/state_plan.hpp"
#include "tests/property/generate/steps.hpp"

namespace gsg::property {
namespace {

constexpr StepPlace instant_steps{.depth = 0, .may_wait = false, .is_tail = false};

class StateMachineWriter {
 public:
  StateMachineWriter(Dice& dice, const Outline& outline)
      : dice_(dice),
        outline_(outline),
        expressions_(dice, outline),
        steps_(dice, expressions_, outline),
        step_chance_(dice.pick({5, 20, 40})) {
    expressions_.offer(Sort::Int, "Sense($i)");
    if (outline.is_statechart) {
      steps_.allow({"RaiseEvent", 3, false, {"Input"}, {{"Event", "ping|key.up"}}, {"Output"}});
      steps_.allow({"RaiseEvent", 2, false, {"Input"}, {{"Event", "hit"}, {"amount", "$i"}}});
    }
  }

  void write(const std::vector<PlannedState>& layers, Yaml& graph) {
    Yaml nodes = Yaml::mapping();
    steps_.add_data_nodes(nodes);
    for (int count = dice_.pick({0, 0, 1, 2}); count > 0; --count) {
      steps_.add_named_node(nodes);
    }
    Yaml written = Yaml::mapping();
    for (const PlannedState& layer : layers) {
      top_layer_ = &layer;
      const std::vector<std::string> paths = paths_within(layer);
      for (int count = paths.empty() ? 0 : 2; count > 0; --count) {
        expressions_.offer(Sort::Bool, fmt::format("in_state({})", dice_.pick(paths)));
      }
      written.add(layer.name, state(layer, layer));
    }
    steps_.connect(nodes);
    steps_.connect(written);
    graph.add("nodes", std::move(nodes));
    graph.add("layers", std::move(written));
  }

 private:
  bool statechart_percent(int chance) { return outline_.is_statechart && dice_.percent(chance); }

  Yaml state(const PlannedState& planned, const PlannedState& parent) {
    Yaml written = Yaml::mapping();
    add_behaviour(written);
    if (planned.is_final) {
      written.add("final", "true");
      return written;
    }
    if (dice_.percent(outline_.is_queueing ? 85 : 4)) {
      written.add("defer", deferrals());
    }
    written.add("transitions", planned.is_choice ? choices(parent) : transitions(planned, parent));
    if (planned.is_layer && dice_.percent(30)) {
      written.add("priority", dice_.pick({"-1", "1", "2"}));
    }
    if (planned.is_layer && !planned.children.empty() && dice_.percent(35)) {
      written.add("any", Yaml::list({transition(planned, true), transition(planned, true)}));
    }
    if (!planned.children.empty()) {
      add_children(planned, written);
    }
    return written;
  }

  void add_children(const PlannedState& planned, Yaml& written) {
    if (!planned.is_parallel() && dice_.percent(outline_.is_statechart ? 15 : 35)) {
      written.add("history", dice_.pick({"shallow", "deep"}));
    }
    if (!planned.is_parallel() && statechart_percent(40)) {
      const Yaml targets = random_targets(dice_, planned, true);
      written.add("initial",
                  dice_.percent(50)
                      ? targets
                      : Yaml::mapping({{"to", targets}, {"do", steps_.steps(instant_steps)}}));
    } else if (!planned.is_parallel() && dice_.percent(20)) {
      written.add("initial", dice_.pick(planned.children).name);
    }
    Yaml children = Yaml::mapping();
    for (const PlannedState& child : planned.children) {
      children.add(child.name, state(child, planned));
    }
    for (const std::string& name : planned.histories) {
      children.add(name, pseudo_state(planned));
    }
    written.add(planned.is_parallel() ? "layers" : "states", std::move(children));
  }

  Yaml pseudo_state(const PlannedState& parent) {
    Yaml written = Yaml::mapping({{"history", dice_.pick({"shallow", "deep"})},
                                  {"to", random_targets(dice_, parent, false)}});
    if (dice_.percent(40)) {
      written.add("do", steps_.steps(instant_steps));
    }
    return written;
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
        written.add(key, steps_.steps(instant_steps));
      }
    }
  }

  /// A small capacity is rare, since filling it ends the trial with a fault.
  Yaml deferrals() {
    Yaml list = Yaml::list();
    for (int count = dice_.between(1, 4); count > 0; --count) {
      const Yaml event = statechart_percent(40)
                             ? dice_.pick({"key", "key.up", "hit.hard", "*"})
                             : dice_.pick({"ping", "hit", "hit", "press", "bring"});
      list.append(dice_.percent(90) ? event
                                    : Yaml::mapping({{"event", event},
                                                     {"capacity", dice_.pick({"2", "4", "20"})}}));
    }
    return list;
  }

  // ---- Transitions ----

  /// Those of a choice state, which is its parent's last child. The last of them always holds.
  Yaml choices(const PlannedState& parent) {
    Yaml list = Yaml::list();
    for (int left = dice_.between(1, 3); left > 0; --left) {
      const PlannedState& target = parent.children[dice_.below(parent.children.size() - 1)];
      Yaml written = Yaml::mapping({{"to", target.path}, {"immediate", "true"}});
      if (left > 1) {
        written.add("when", expressions_.write(Sort::Bool));
      }
      list.append(std::move(written));
    }
    return list;
  }

  Yaml transitions(const PlannedState& source, const PlannedState& parent) {
    Yaml list = Yaml::list();
    for (int count = source.is_layer ? dice_.pick({0, 0, 0, 1}) : dice_.between(1, 3); count > 0;
         --count) {
      const bool leads_inward = !source.children.empty() && statechart_percent(30);
      Yaml written = transition(leads_inward ? source : parent, false);
      const bool has_target = written.children[0].key == "to";
      if (has_target && statechart_percent(leads_inward ? 70 : 10)) {
        written.add("internal", "true");
      }
      list.append(std::move(written));
    }
    return list;
  }

  /// Its target is usually inside `near`.
  Yaml transition(const PlannedState& near, bool is_any) {
    Yaml written = Yaml::mapping();
    const bool is_reaction = dice_.percent(12);
    const bool consumes = !is_reaction && statechart_percent(12);
    if (consumes) {
      written.add("consume", "true");
    } else if (!is_reaction) {
      written.add("to", targets_within(dice_.percent(is_any ? 90 : 70) ? near : *top_layer_));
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
    if (is_reaction || dice_.percent(consumes ? 80 : step_chance_)) {
      const auto event = std::ranges::find(written.children, "event", &Yaml::key);
      const bool is_hit = event != written.children.end() && event->text == "hit";
      written.add("do", is_hit ? steps_after_hit() : steps_.steps(instant_steps));
    }
    return written;
  }

  /// Each start of a Spawn may keep the event's field.
  Yaml steps_after_hit() {
    if (dice_.percent(50)) {
      return steps_.steps(instant_steps);
    }
    Yaml body = steps_.steps({1, true, false});
    body.append(Yaml::mapping({{"type", "Log"}, {"Message", "hit by {event.amount}"}}));
    return Yaml::list({Yaml::mapping({{"type", "Spawn"},
                                      {"Retrigger", "queue"},
                                      {"Max", "2"},
                                      {"WhenFull", "oldest"},
                                      {"Body", body}})});
  }

  Yaml targets_within(const PlannedState& state) {
    const std::vector<std::string> paths = paths_within(state);
    return paths.empty() || statechart_percent(60) ? random_targets(dice_, state, true)
                                                   : Yaml(dice_.pick(paths));
  }

  void add_cause(Yaml& written) {
    const int roll = dice_.below(100);
    if (roll < 52) {
      add_event(written);
    } else if (roll < 76) {
      const Yaml guard = expressions_.fill(dice_.pick({"$b", "$b", "__stateTime > 0.4375 and $b"}));
      written.add("when",
                  dice_.percent(85) ? guard : Yaml::list({guard, expressions_.write(Sort::Bool)}));
    } else {
      written.add("after", expressions_.duration());
      if (dice_.percent(25)) {
        written.add("when", expressions_.write(Sort::Bool));
      }
    }
  }

  void add_event(Yaml& written) {
    const Yaml event = statechart_percent(50)
                           ? event_pattern()
                           : Yaml(dice_.pick({"ping", "ping", "hit", "press", "press", "bring"}));
    written.add("event", event);
    if (event.text == "bring") {
      written.add("when", expressions_.fill("event.load != " + any_of_sort(outline_.cargo)));
    } else if (dice_.percent(40)) {
      written.add("when", expressions_.fill(event.text == "hit" ? "event.amount > 1 or $b" : "$b"));
    }
    if (dice_.percent(8)) {
      written.add("after", expressions_.duration());
    }
  }

  Yaml event_pattern() {
    const std::vector<std::string> completions = completions_within(*top_layer_);
    if (!completions.empty() && dice_.percent(40)) {
      return dice_.percent(85) ? dice_.pick(completions) : "done.state";
    }
    if (dice_.percent(25)) {
      return Yaml::list({dice_.pick({"ping", "key.up"}), dice_.pick({"hit", "press", "key"})});
    }
    return dice_.pick({"key", "key", "key.up", "key.down", "hit.hard", "*"});
  }

  /// Spending `fuel` keeps a cycle of these from running for ever.
  void make_immediate(Yaml& written) {
    const bool on_done = dice_.percent(55);
    written.add(on_done ? "done" : "immediate", "true");
    if (on_done && written.children[0].key == "to" && dice_.percent(30)) {
      return;
    }
    if (dice_.percent(30)) {
      written.add("after", expressions_.duration());
    }
    written.add("when", on_done ? "fuel > 0" : expressions_.fill("fuel > 0 and $b"));
    written.add("do", "fuel -= 1");
  }

  Dice& dice_;
  const Outline& outline_;
  ExpressionWriter expressions_;
  StepWriter steps_;
  int step_chance_;
  /// The one that is being written, which no transition can leave.
  const PlannedState* top_layer_ = nullptr;
};

}  // namespace

void write_state_machine(Dice& dice, const Outline& outline, Yaml& file) {
  StatePlanner planner(dice, outline.is_statechart);
  const auto write_layers = [&](int size, Yaml& graph) {
    const std::vector<PlannedState> layers = planner.plan_layers(size);
    StateMachineWriter(dice, outline).write(layers, graph);
  };
  if (outline.graphs.empty()) {
    write_layers(outline.is_queueing ? 6 : 16, file);
    return;
  }
  Yaml graphs = Yaml::mapping();
  for (const std::string& name : outline.graphs) {
    graphs.add(name, Yaml::mapping());
    write_layers(6, graphs.children.back());
  }
  file.add("graphs", std::move(graphs));
}

}  // namespace gsg::property
