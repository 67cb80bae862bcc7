#include "compiler/analysis/check/activities.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/analysis/check/loop_bounds.hpp"
#include "compiler/analysis/check/waits.hpp"

namespace gsg::compiler::checking {
namespace {

/// What hears one event. Every group hears it, but within a group only one alternative does: one
/// graph of a container, say, or one state of a layer.
using Hearers = std::map<std::uint64_t, std::map<std::uint64_t, std::vector<ActivityId>>>;

class Outliner {
 public:
  Outliner(const CheckedProgram& program, const expression::Resolver& resolver)
      : program_(&program),
        resolver_(&resolver),
        bounds_(program, resolver),
        first_node_(first_node_activity(program)),
        first_event_(first_node_ + static_cast<ActivityId>(program.nodes.size())),
        first_state_(first_event_ + static_cast<ActivityId>(program.events.size())),
        first_graph_(first_state_ + static_cast<ActivityId>(program.states.size())),
        all_(first_graph_ + program.graphs.size()),
        hearers_(program.events.size()) {}

  Activities run() {
    for (StepListId list = 0; list < first_node_; ++list) {
      outline_list(list);
    }
    for (NodeId node = 0; node < program_->nodes.size(); ++node) {
      outline_node(node);
      add_entry_node(node);
    }
    outline_active_states(&State::tick);
    exits_ = outline_active_states(&State::exit);
    for (StateId state = 0; state < program_->states.size(); ++state) {
      outline_state(state);
    }
    outline_events();
    std::vector<ActivityId> order = order_parts_first();
    return {std::move(all_), std::move(order)};
  }

 private:
  /// The groups of `Hearers` that are not layers.
  static constexpr std::uint64_t on_event_group = 0;
  static constexpr std::uint64_t wait_event_group = 1;

  ActivityId add(Activity activity) {
    all_.push_back(std::move(activity));
    return static_cast<ActivityId>(all_.size() - 1);
  }

  void append(ActivityId whole, ActivityId part) { all_[whole].parts.push_back(part); }

  /// There is one Aside for each part, so that `count_runs` notices a list that starts the same
  /// node twice.
  ActivityId aside(ActivityId part) {
    const auto known = asides_.find(part);
    if (known != asides_.end()) {
      return known->second;
    }
    return asides_[part] = add({ActivityKind::Aside, {part}});
  }

  void append_steps(ActivityId whole, StepListId list) {
    if (list != none) {
      append(whole, aside(list));
    }
  }

  /// Only a call with effects can send or store anything, and that is never inside an expression.
  void append_call(ActivityId whole, ExpressionId value) {
    if (value != none && program_->expressions[value].kind == ExpressionKind::Call) {
      append(whole, first_node_ + program_->functions[program_->expressions[value].index].body);
    }
  }

  void outline_list(StepListId list) {
    std::vector<ActivityId> jumps;
    for (const Step& step : program_->step_lists[list].steps) {
      append_call(list, step.call);
      if (step.node == none || !starts_node(step, program_->nodes[step.node])) {
        continue;
      }
      const ActivityId node = first_node_ + step.node;
      if (step.kind == StepKind::Bare && !program_->system.features.fan_out) {
        jumps.push_back(aside(node));
      } else {
        append(list, step.kind == StepKind::Inline ? node : aside(node));
      }
    }
    if (!jumps.empty()) {
      append(list, add({ActivityKind::Choice, std::move(jumps)}));
    }
  }

  ActivityId outline_sending(const Node& node) {
    const ActivityId heard = first_event_ + node.event;
    const std::optional<double> delay =
        node.kind == NodeKind::RaiseEvent ? 0.0 : resolver_->fold(node.inputs.front().value);
    if (!delay) {
      return add({ActivityKind::Choice,
                  {add({ActivityKind::Send, {heard}}), add({ActivityKind::Delay, {heard}})}});
    }
    return add({.kind = *delay > 0 ? ActivityKind::Delay : ActivityKind::Send,
                .parts = {heard},
                .seconds = delay});
  }

  void outline_node(NodeId id) {
    const Node& node = program_->nodes[id];
    const ActivityId self = first_node_ + id;
    if (queues_event(node)) {
      append(self, outline_sending(node));
    } else if (node.kind == NodeKind::Use) {
      append(self, first_graph_ + node.target);
    } else if (node.kind == NodeKind::Let) {
      append_call(self, node.inputs.front().value);
    }
    std::vector<ActivityId> endings;
    for (const StepListId list : all_triggers(node)) {
      const ListRole role = program_->step_lists[list].role;
      if (role == ListRole::Final) {
        endings.push_back(list);
      } else if (role == ListRole::Body) {
        append(self, add({ActivityKind::Loop, {list}, bounds_.most_passes(node)}));
      } else if (role != ListRole::Update) {
        append_steps(self, list);
      }
    }
    if (waits_itself(node)) {
      // A node with another way to end, such as an event, need not wait for its deadline.
      const ExpressionId duration = endings.size() == 1 ? find_deadline(node) : none;
      append(self, add({.kind = ActivityKind::Wait, .seconds = resolver_->fold(duration)}));
    }
    if (!endings.empty()) {
      append(self, endings.size() == 1 ? endings.front() : add({ActivityKind::Choice, endings}));
    }
  }

  /// The graph that the host starts, in which this node is written or its graph is used.
  GraphId started_graph(const Node& node) const {
    GraphId graph = node.graph;
    while (program_->graphs[graph].use != none) {
      graph = program_->nodes[program_->graphs[graph].use].graph;
    }
    return graph;
  }

  void add_entry_node(NodeId id) {
    const Node& node = program_->nodes[id];
    if (node.kind == NodeKind::OnStart) {
      append(first_graph_ + node.graph, aside(first_node_ + id));
    } else if (node.kind == NodeKind::OnEvent) {
      hearers_[node.event][on_event_group][started_graph(node)].push_back(aside(first_node_ + id));
    } else if (node.traits.event_fields == EventFields::Outputs) {
      hearers_[node.event][wait_event_group][id].push_back(aside(main_trigger(node)));
    }
  }

  /// Gives, for each state, the activity of running those steps of it and of the states that are
  /// active inside it. Children have higher ids than their parent, so this goes backward.
  std::vector<ActivityId> outline_active_states(StepListId State::* steps) {
    std::vector<ActivityId> wholes(program_->states.size());
    for (std::size_t id = wholes.size(); id-- > 0;) {
      const State& state = program_->states[id];
      const ActivityId inside =
          add({state.is_parallel ? ActivityKind::Sequence : ActivityKind::Choice});
      for (const StateId child : state.children) {
        append(inside, wholes[child]);
      }
      wholes[id] = add({ActivityKind::Sequence, {inside}});
      append_steps(wholes[id], state.*steps);
    }
    return wholes;
  }

  /// A state's activity is that of entering it by default.
  void outline_state(StateId id) {
    const State& state = program_->states[id];
    const ActivityId self = first_state_ + id;
    append_steps(self, state.enter);
    for (const StateId child : state.children) {
      if (state.is_parallel || child == state.initial) {
        append(self, first_state_ + child);
      }
    }
    if (state.parent == none) {
      append(first_graph_ + state.graph, self);
    }
    for (const auto* transitions : {&state.any, &state.transitions}) {
      for (const Transition& transition : *transitions) {
        outline_transition(id, transition);
      }
    }
  }

  void outline_transition(StateId source, const Transition& transition) {
    const ActivityId self = add({});
    if (transition.target != none) {
      append(self, exits_[source]);
    }
    append_steps(self, transition.steps);
    for (const Target& target : transition.targets) {
      append(self, first_state_ + target.state);
    }
    std::uint64_t layer = source;
    while (!program_->states[layer].is_layer) {
      layer = program_->states[layer].parent;
    }
    // All the reactions of the active state run, and then one transition of the layer fires.
    const bool is_reaction = transition.target == none && !transition.consume;
    const std::uint64_t group = wait_event_group + 1 + 2 * layer + (is_reaction ? 1 : 0);
    for (const EventId event : transition.events) {
      hearers_[event][group][is_reaction ? source : self].push_back(self);
    }
    for (const EventId pattern : transition.broad_patterns) {
      broad_hearers_[pattern][group][is_reaction ? source : self].push_back(self);
    }
  }

  /// What hears a broad pattern is outlined once, and counts as hearing an event besides the rest.
  void outline_events() {
    std::map<EventId, ActivityId> patterns;
    for (auto& [pattern, hearers] : broad_hearers_) {
      patterns[pattern] = add({});
      append_hearers(patterns[pattern], hearers);
    }
    for (EventId event = 0; event < hearers_.size(); ++event) {
      append_hearers(first_event_ + event, hearers_[event]);
      for (const EventId pattern : program_->broad_patterns[event]) {
        append(first_event_ + event, patterns.at(pattern));
      }
    }
  }

  void append_hearers(ActivityId whole, Hearers& hearers) {
    for (auto& [group, alternatives] : hearers) {
      const ActivityId choice = add({ActivityKind::Choice});
      for (auto& [alternative, parts] : alternatives) {
        append(choice, add({ActivityKind::Sequence, std::move(parts)}));
      }
      append(whole, choice);
    }
  }

  /// The search begins at the events, so that a cycle of events is cut where one is sent again.
  std::vector<ActivityId> order_parts_first() const {
    std::vector<ActivityId> order;
    std::vector<bool> is_seen(all_.size());
    std::vector<std::pair<ActivityId, std::size_t>> path;
    const auto visit = [&](ActivityId id) {
      if (!is_seen[id]) {
        is_seen[id] = true;
        path.emplace_back(id, 0);
      }
    };
    for (std::size_t offset = 0; offset < all_.size(); ++offset) {
      visit(static_cast<ActivityId>((first_event_ + offset) % all_.size()));
      while (!path.empty()) {
        const auto [id, next_part] = path.back();
        if (next_part < all_[id].parts.size()) {
          ++path.back().second;
          visit(all_[id].parts[next_part]);
        } else {
          order.push_back(id);
          path.pop_back();
        }
      }
    }
    return order;
  }

  const CheckedProgram* program_;
  const expression::Resolver* resolver_;
  LoopBounds bounds_;
  ActivityId first_node_;
  ActivityId first_event_;
  ActivityId first_state_;
  /// A graph's activity is that of starting it.
  ActivityId first_graph_;
  std::vector<Activity> all_;
  std::vector<Hearers> hearers_;
  std::map<EventId, Hearers> broad_hearers_;
  /// By state.
  std::vector<ActivityId> exits_;
  std::map<ActivityId, ActivityId> asides_;
};

}  // namespace

Activities outline_activities(const CheckedProgram& program, const expression::Resolver& resolver) {
  return Outliner(program, resolver).run();
}

std::vector<std::uint64_t> count_runs(const Activities& activities) {
  std::vector<std::uint64_t> runs(activities.all.size(), 1);
  std::vector<bool> is_counted(activities.all.size());
  for (auto id = activities.parts_first.rbegin(); id != activities.parts_first.rend(); ++id) {
    const Activity& whole = activities.all[*id];
    is_counted[*id] = true;
    const std::uint64_t each = std::min(runs[*id] * whole.passes.value_or(1), countless);
    // Different wholes are taken to be alternatives, or else branches that meet again would double
    // the count each time.
    std::map<ActivityId, std::uint64_t> within;
    for (const ActivityId part : whole.parts) {
      within[part] = whole.kind == ActivityKind::Sequence ? within[part] + each : each;
    }
    for (const auto& [part, count] : within) {
      if (!is_counted[part]) {
        runs[part] = std::clamp(count, runs[part], countless);
      }
    }
  }
  return runs;
}

}  // namespace gsg::compiler::checking
