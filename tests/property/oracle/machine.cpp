#include "tests/property/oracle/machine.hpp"

#include <algorithm>
#include <list>
#include <tuple>

namespace gsg::property::oracle {
namespace {

bool is_reaction(const Transition& transition) {
  return transition.targets.empty() && !transition.consume;
}

}  // namespace

Machine::Machine(World& world, Flow& flow) : world_(world), flow_(flow) {}

void Machine::start() {
  has_moved_ = true;
  for (const StateId layer : layers()) {
    enter(layer);
    enter_by_default(layer, false);
  }
}

void Machine::stop() {
  is_history_unsure_ = is_history_unsure_ || is_in_mid_move();
  for (std::size_t i = layers().size(); i-- > 0;) {
    exit(layers()[i]);
  }
}

void Machine::step_layer(StateId layer) {
  react({layer}, {});
  if (take_transitions({layer}, {})) {
    settle();
  }
  world_.clock.end_serving();
  for (const StateId state : active_states({layer})) {
    call_behaviour(state, GSG_PHASE_TICK);
    flow_.run_steps(state_of(state).tick);
  }
}

bool Machine::offer(const SentEvent& sent) {
  world_.offered_fields = sent.fields;
  const bool reacted = react(layers(), {sent.event});
  return take_transitions(layers(), {sent.event}) || reacted;
}

void Machine::settle() {
  const double before = world_.clock.base();
  while (take_transitions(layers(), {.only_immediate = true})) {
    world_.spend_pass();
  }
  world_.clock.count_from(before);
}

// ---- The tree of states ----

/// A state contains itself.
bool Machine::contains(StateId ancestor, StateId state) const {
  return state != none && (state == ancestor || contains(ancestor, state_of(state).parent));
}

int Machine::depth_of(StateId state) const {
  return state == none ? 0 : 1 + depth_of(state_of(state).parent);
}

StateId Machine::region_of(StateId state) const {
  return state_of(state).is_layer ? state : region_of(state_of(state).parent);
}

/// Parents first, region by region.
std::vector<StateId> Machine::active_states(const std::vector<StateId>& roots) const {
  std::vector<StateId> states;
  for (const StateId root : roots) {
    if (world_.active[root]) {
      const std::vector<StateId> below = active_states(state_of(root).children);
      states.push_back(root);
      states.insert(states.end(), below.begin(), below.end());
    }
  }
  return states;
}

bool Machine::is_done(StateId id) const {
  const State& state = state_of(id);
  if (state.children.empty()) {
    return !flow_.is_unfinished({state.enter});
  }
  if (state.is_parallel) {
    return std::ranges::all_of(state.children, [&](StateId layer) { return is_done(layer); });
  }
  return state_of(world_.active_child(id)).is_final;
}

/// Unlike `done: true`, this needs final states.
bool Machine::is_complete(StateId id) const {
  const State& state = state_of(id);
  if (state.is_parallel) {
    return std::ranges::all_of(state.children, [&](StateId layer) { return is_complete(layer); });
  }
  const StateId child = world_.active_child(id);
  return child != none && state_of(child).is_final;
}

/// Whether a Stop or a Jump has cut the exits or the entries short.
bool Machine::is_in_mid_move() const {
  const auto is_active = [&](StateId id) -> bool { return world_.active[id]; };
  const auto lacks_children = [&](StateId id) {
    const State& state = state_of(id);
    return state.is_parallel ? !std::ranges::all_of(state.children, is_active)
                             : !state.children.empty() && world_.active_child(id) == none;
  };
  const std::vector<StateId> active = active_states(layers());
  return !active.empty() && (!exiting_.empty() || !std::ranges::all_of(layers(), is_active) ||
                             std::ranges::any_of(active, lacks_children));
}

/// What was active in the state when it was last left. It is empty if it has never been.
const std::set<StateId>& Machine::recall(StateId state) {
  // The manual doesn't say what a state remembers if a Jump came while it was half left.
  if (is_history_unsure_) {
    throw Unspecified{};
  }
  return left_[state];
}

// ---- Picking ----

std::list<Machine::Candidate> Machine::candidates_of(StateId state) const {
  std::list<Candidate> candidates;
  for (const Transition& transition : state_of(state).any) {
    candidates.push_back({&transition, state, true});
  }
  for (const Transition& transition : state_of(state).transitions) {
    candidates.push_back({&transition, state, false});
  }
  return candidates;
}

std::optional<double> Machine::test(const Candidate& candidate, Occasion occasion) const {
  const Transition& transition = *candidate.transition;
  const auto matches_broadly = [&](EventId pattern) {
    return std::ranges::count(world_.program.broad_patterns[occasion.event], pattern) != 0;
  };
  const bool matches = occasion.event == none
                           ? transition.event == none
                           : std::ranges::count(transition.events, occasion.event) != 0 ||
                                 std::ranges::any_of(transition.broad_patterns, matches_broadly);
  if (!matches || (occasion.only_immediate && !transition.immediate && !transition.done)) {
    return std::nullopt;
  }
  const StateId child = candidate.is_any ? world_.active_child(candidate.source) : none;
  const StateId timed = child != none ? child : candidate.source;
  const bool leaves_final = child != none && state_of(child).is_final && !is_reaction(transition);
  if (leaves_final || (transition.done && !is_done(candidate.source))) {
    return std::nullopt;
  }
  Reader reader(world_);
  double moment = world_.clock.base();
  if (transition.after != none) {
    const double duration = reader.read(transition.after)->number;
    if (!Clock::has_elapsed(world_.clock.now - world_.entered_at[timed], duration)) {
      return std::nullopt;
    }
    if (transition.event == none && !transition.consume) {
      moment = world_.clock.moment_due(world_.entered_at[timed], duration);
    }
  }
  return reader.holds(transition.when) ? std::optional(moment) : std::nullopt;
}

bool Machine::react(const std::vector<StateId>& roots, Occasion occasion) {
  bool reacted = false;
  for (const StateId state : active_states(roots)) {
    for (const Candidate& candidate : candidates_of(state)) {
      if (is_reaction(*candidate.transition) && test(candidate, occasion)) {
        flow_.run_steps(candidate.transition->steps);
        reacted = true;
      }
    }
  }
  return reacted;
}

bool Machine::outranks(const Candidate& one, const Candidate& other) const {
  const auto rank = [&](const Candidate& candidate) {
    return std::tuple(candidate.transition->priority, candidate.is_any, depth_of(candidate.source));
  };
  return rank(one) > rank(other);
}

std::optional<Machine::Candidate> Machine::pick(StateId region, Occasion occasion) const {
  std::list<Candidate> candidates;
  for (const StateId state : active_states({region})) {
    if (region_of(state) != region) {
      break;
    }
    candidates.splice(candidates.end(), candidates_of(state));
  }
  candidates.sort([&](const auto& a, const auto& b) { return outranks(a, b); });
  bool any_is_blocked = false;
  for (Candidate& candidate : candidates) {
    const Transition& transition = *candidate.transition;
    if (is_reaction(transition) || (candidate.is_any && any_is_blocked)) {
      continue;
    }
    const std::optional<double> moment = test(candidate, occasion);
    if (!moment) {
      continue;
    }
    // A pseudo-state counts as active while its parent is.
    const auto is_active = [&](const Target& target) -> bool {
      return world_.active[target.state];
    };
    if (candidate.is_any && !transition.reenter && !transition.consume &&
        std::ranges::all_of(transition.targets, is_active)) {
      any_is_blocked = true;
      continue;
    }
    candidate.domain = transition.consume ? none : domain_of(candidate);
    candidate.moment = *moment;
    return candidate;
  }
  return std::nullopt;
}

/// The best of what the regions around a state pick.
std::optional<Machine::Candidate> Machine::best_around(StateId state, const Picks& picks) const {
  if (state == none) {
    return std::nullopt;
  }
  const std::optional<Candidate>& inner = picks.at(region_of(state));
  const std::optional<Candidate> outer = best_around(state_of(region_of(state)).parent, picks);
  return !inner || (outer && outranks(*outer, *inner)) ? outer : inner;
}

StateId Machine::domain_of(const Candidate& candidate) const {
  const Transition& transition = *candidate.transition;
  const auto suits = [&](StateId id) {
    const auto is_inside = [&](const Target& target) {
      return contains(id, target.state) && (id != target.state || target.pseudo_state != none);
    };
    if (state_of(id).is_parallel || !std::ranges::all_of(transition.targets, is_inside)) {
      return false;
    }
    if (candidate.is_any) {
      return static_cast<bool>(world_.active[id]);
    }
    return contains(id, candidate.source) && (id != candidate.source || transition.internal);
  };
  StateId domain = transition.target;
  while (state_of(domain).parent != none && !suits(domain)) {
    domain = state_of(domain).parent;
  }
  return domain;
}

/// A guard may draw, so each region picks once, however many leaves it has. The manual leaves the
/// order open, and this follows the compiler in going from the outermost.
std::list<Machine::Candidate> Machine::pick_for_leaves(const std::vector<StateId>& roots,
                                                       Occasion occasion) const {
  Picks picks;
  std::list<Candidate> picked;
  for (const StateId state : active_states(roots)) {
    if (state_of(state).is_layer) {
      picks[state] = pick(state, occasion);
    }
    if (state_of(state).children.empty()) {
      if (const std::optional<Candidate> candidate = best_around(state, picks)) {
        picked.push_back(*candidate);
      }
    }
  }
  return picked;
}

/// What the active leaves pick, less those that lose a clash, in the order of their regions.
std::list<Machine::Candidate> Machine::pick_together(const std::vector<StateId>& roots,
                                                     Occasion occasion) const {
  std::list<Candidate> picked = pick_for_leaves(roots, occasion);
  picked.sort([&](const auto& a, const auto& b) { return outranks(a, b); });
  std::list<Candidate> kept;
  for (const Candidate& candidate : picked) {
    const auto clashes = [&](const Candidate& other) {
      return other.transition == candidate.transition || contains(other.domain, candidate.domain) ||
             contains(candidate.domain, other.domain);
    };
    if (std::ranges::none_of(kept, clashes)) {
      kept.push_back(candidate);
    }
  }
  // An `any` belongs to the region that it changes, which may be nested in its own.
  const auto place = [&](const Candidate& candidate) {
    const bool consumes = candidate.domain == none;
    const StateId changed = region_of(consumes ? candidate.source : candidate.domain);
    return std::pair(std::max(region_of(candidate.source), changed), consumes);
  };
  kept.sort([&](const auto& a, const auto& b) { return place(a) < place(b); });
  return kept;
}

bool Machine::take_transitions(const std::vector<StateId>& roots, Occasion occasion) {
  const std::list<Candidate> picked = pick_together(roots, occasion);
  if (picked.empty()) {
    return false;
  }
  std::list<Candidate> moving = picked;
  moving.remove_if([](const Candidate& candidate) { return candidate.domain == none; });
  moving.sort([](const Candidate& a, const Candidate& b) { return a.domain < b.domain; });
  has_moved_ = has_moved_ || !moving.empty();
  Clock& clock = world_.clock;
  std::for_each(moving.rbegin(), moving.rend(), [&](const Candidate& candidate) {
    clock.count_from(candidate.moment);
    exit_below(candidate.domain);
  });
  for (const Candidate& candidate : picked) {
    clock.count_from(candidate.moment);
    flow_.run_steps(candidate.transition->steps);
  }
  double latest = moving.empty() ? clock.base() : 0;
  for (const Candidate& candidate : moving) {
    clock.count_from(candidate.moment);
    latest = std::max(latest, candidate.moment);
    enter_towards(candidate.domain, candidate.transition->targets);
  }
  clock.count_from(latest);
  return true;
}

// ---- Exits and entries ----

void Machine::exit_below(StateId state) {
  const std::vector<StateId>& children = state_of(state).children;
  for (std::size_t i = children.size(); i-- > 0;) {
    exit(children[i]);
  }
}

void Machine::exit(StateId id) {
  const State& state = state_of(id);
  if (!world_.active[id]) {
    return;
  }
  const std::vector<StateId> active = active_states(state.children);
  left_[id] = {active.begin(), active.end()};
  exit_below(id);
  // A Stop in the `exit` steps comes back here to finish the job.
  if (exiting_.insert(id).second) {
    if (!state.is_layer) {
      world_.host.exit(state.path);
    }
    cancel_waits(id);
    flow_.run_steps(state.exit);
  }
  exiting_.erase(id);
  call_behaviour(id, GSG_PHASE_EXIT);
  world_.active[id] = false;
}

/// What `exit` or a transition's `do` spawns outlives the state.
void Machine::cancel_waits(StateId state) {
  flow_.cancel_list({state_of(state).enter});
  flow_.cancel_list({state_of(state).tick});
  for (const Candidate& candidate : candidates_of(state)) {
    if (candidate.transition->target == none) {
      flow_.cancel_list({candidate.transition->steps});
    }
  }
}

/// Enters what is below an active state, by way of those of the targets that are there.
void Machine::enter_towards(StateId id, const std::vector<Target>& targets) {
  const auto leads_through = [&](StateId child) {
    return std::ranges::any_of(targets,
                               [&](const Target& target) { return contains(child, target.state); });
  };
  for (const Target& target : targets) {
    if (target.state == id && target.pseudo_state != none) {
      return enter_pseudo_state(target);
    }
  }
  const State& state = state_of(id);
  if (std::ranges::none_of(state.children, leads_through)) {
    return enter_by_default(id, false);
  }
  for (const StateId child : state.children) {
    if (state.is_parallel || leads_through(child)) {
      enter(child);
      enter_towards(child, targets);
    }
  }
}

/// `deep` says that an ancestor with `history: deep` is coming back to where it was.
void Machine::enter_by_default(StateId id, bool deep) {
  const State& state = state_of(id);
  deep = deep || state.history == History::Deep;
  const auto resumes = [&](StateId child) {
    return (deep || state.history != History::None) && recall(id).contains(child) &&
           !state_of(child).is_final;
  };
  if (!state.is_parallel && std::ranges::none_of(state.children, resumes)) {
    return follow(id, state.default_entry);
  }
  for (const StateId child : state.children) {
    if (state.is_parallel || resumes(child)) {
      enter(child);
      enter_by_default(child, deep);
    }
  }
}

void Machine::follow(StateId id, const DefaultEntry& entry) {
  if (!entry.targets.empty()) {
    flow_.run_steps(entry.steps);
    enter_towards(id, entry.targets);
  }
}

void Machine::enter_pseudo_state(const Target& target) {
  const PseudoState& pseudo_state = state_of(target.state).pseudo_states[target.pseudo_state];
  const std::set<StateId>& remembered = recall(target.state);
  if (remembered.empty()) {
    follow(target.state, pseudo_state.first_time);
  } else {
    restore(target.state, remembered, pseudo_state.history);
  }
}

void Machine::restore(StateId id, const std::set<StateId>& remembered, History depth) {
  for (const StateId child : state_of(id).children) {
    if (!remembered.contains(child)) {
      continue;
    }
    enter(child);
    if (depth == History::Deep) {
      restore(child, remembered, depth);
    } else {
      enter_by_default(child, false);
    }
  }
}

/// Enters the state alone, and none of its children.
void Machine::enter(StateId id) {
  const State& state = state_of(id);
  world_.active[id] = true;
  world_.entered_at[id] = world_.clock.base();
  if (!state.is_layer) {
    world_.host.enter(state.path);
  }
  call_behaviour(id, GSG_PHASE_ENTER);
  flow_.run_steps(state.enter);
  if (state.is_final) {
    raise_completions(id);
  }
}

/// A final state completes its parent, and a layer may then complete the parallel state around it.
void Machine::raise_completions(StateId final_state) {
  for (StateId id = state_of(final_state).parent; id != none && is_complete(id);
       id = state_of(id).is_layer ? state_of(id).parent : none) {
    if (state_of(id).done_event != none) {
      world_.send({.event = state_of(id).done_event, .from_graph = true, .is_raised = true});
    }
  }
}

void Machine::call_behaviour(StateId state, gsg_phase phase) {
  if (const NodeId node = state_of(state).behaviour; node != none) {
    world_.call_host({node},
                     {.phase = phase, .inputs = Reader(world_).inputs(world_.program.nodes[node])});
  }
}

}  // namespace gsg::property::oracle
