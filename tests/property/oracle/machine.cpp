#include "tests/property/oracle/machine.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <tuple>

namespace gsg::property::oracle {

Machine::Machine(World& world, Flow& flow)
    : world_(world), flow_(flow), left_(world.program.states.size(), none) {}

void Machine::start() {
  for (const StateId layer : layers()) {
    enter(layer, none, false);
  }
}

void Machine::stop() {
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
    return !flow_.is_unfinished(state.enter);
  }
  if (state.is_parallel) {
    return std::ranges::all_of(state.children, [&](StateId layer) { return is_done(layer); });
  }
  return state_of(world_.active_child(id)).is_final;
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
  if (transition.event != occasion.event ||
      (occasion.only_immediate && !transition.immediate && !transition.done)) {
    return std::nullopt;
  }
  const StateId child = candidate.is_any ? world_.active_child(candidate.source) : none;
  const StateId timed = child != none ? child : candidate.source;
  const bool leaves_final = child != none && state_of(child).is_final && transition.target != none;
  if (leaves_final || (transition.done && !is_done(candidate.source))) {
    return std::nullopt;
  }
  Reader reader(world_);
  double moment = world_.clock.base();
  if (transition.after != none) {
    const double duration = *reader.read(transition.after);
    if (!Clock::has_elapsed(world_.clock.now - world_.entered_at[timed], duration)) {
      return std::nullopt;
    }
    if (transition.event == none) {
      moment = world_.clock.moment_due(world_.entered_at[timed], duration);
    }
  }
  return reader.holds(transition.when) ? std::optional(moment) : std::nullopt;
}

bool Machine::react(const std::vector<StateId>& roots, Occasion occasion) {
  bool reacted = false;
  for (const StateId state : active_states(roots)) {
    for (const Candidate& candidate : candidates_of(state)) {
      if (candidate.transition->target == none && test(candidate, occasion)) {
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
    if (transition.target == none || (candidate.is_any && any_is_blocked)) {
      continue;
    }
    const std::optional<double> moment = test(candidate, occasion);
    if (!moment) {
      continue;
    }
    if (candidate.is_any && world_.active[transition.target] && !transition.reenter) {
      any_is_blocked = true;
      continue;
    }
    candidate.domain = domain_of(candidate);
    candidate.moment = *moment;
    return candidate;
  }
  return std::nullopt;
}

/// The best of what the regions around a state pick.
std::optional<Machine::Candidate> Machine::pick_around(StateId state, Occasion occasion) const {
  if (state == none) {
    return std::nullopt;
  }
  const std::optional<Candidate> inner = pick(region_of(state), occasion);
  const std::optional<Candidate> outer = pick_around(state_of(region_of(state)).parent, occasion);
  return !inner || (outer && outranks(*outer, *inner)) ? outer : inner;
}

StateId Machine::domain_of(const Candidate& candidate) const {
  StateId domain = state_of(candidate.transition->target).parent;
  const auto suits = [&](StateId id) {
    if (candidate.is_any) {
      return world_.active[id] && !state_of(id).is_parallel;
    }
    return id != candidate.source && contains(id, candidate.source) && !state_of(id).is_parallel;
  };
  while (state_of(domain).parent != none && !suits(domain)) {
    domain = state_of(domain).parent;
  }
  return domain;
}

bool Machine::take_transitions(const std::vector<StateId>& roots, Occasion occasion) {
  std::list<Candidate> picked;
  for (const StateId state : active_states(roots)) {
    if (state_of(state).children.empty()) {
      if (const std::optional<Candidate> candidate = pick_around(state, occasion)) {
        picked.push_back(*candidate);
      }
    }
  }
  picked.sort([&](const auto& a, const auto& b) { return outranks(a, b); });
  std::map<StateId, Candidate> by_domain;
  for (const Candidate& candidate : picked) {
    const auto clashes = [&](const auto& other) {
      return contains(other.first, candidate.domain) || contains(candidate.domain, other.first);
    };
    if (std::ranges::none_of(by_domain, clashes)) {
      by_domain[candidate.domain] = candidate;
    }
  }
  if (by_domain.empty()) {
    return false;
  }
  Clock& clock = world_.clock;
  std::for_each(by_domain.rbegin(), by_domain.rend(), [&](const auto& each) {
    clock.count_from(each.second.moment);
    exit_below(each.first);
  });
  for (const auto& [domain, candidate] : by_domain) {
    clock.count_from(candidate.moment);
    flow_.run_steps(candidate.transition->steps);
  }
  double latest = 0;
  for (const auto& [domain, candidate] : by_domain) {
    clock.count_from(candidate.moment);
    latest = std::max(latest, candidate.moment);
    enter_below(domain, candidate.transition->target, false);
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
  left_[id] = world_.active_child(id);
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
  flow_.cancel_list(state_of(state).enter);
  flow_.cancel_list(state_of(state).tick);
  for (const Candidate& candidate : candidates_of(state)) {
    if (candidate.transition->target == none) {
      flow_.cancel_list(candidate.transition->steps);
    }
  }
}

/// Goes toward `target` if that is below the state. `deep` says that an ancestor has deep history.
void Machine::enter_below(StateId id, StateId target, bool deep) {
  const State& state = state_of(id);
  const auto toward =
      std::ranges::find_if(state.children, [&](StateId child) { return contains(child, target); });
  const bool is_directed = toward != state.children.end();
  deep = !is_directed && (deep || state.history == History::Deep);
  const bool resumes = (deep || state.history != History::None) && left_[id] != none &&
                       !state_of(left_[id]).is_final;
  if (state.is_parallel) {
    for (const StateId layer : state.children) {
      enter(layer, target, deep);
    }
  } else if (is_directed) {
    enter(*toward, target, false);
  } else if (!state.children.empty()) {
    enter(resumes ? left_[id] : state.initial, none, resumes && deep);
  }
}

void Machine::enter(StateId id, StateId target, bool deep) {
  const State& state = state_of(id);
  world_.active[id] = true;
  world_.entered_at[id] = world_.clock.base();
  if (!state.is_layer) {
    world_.host.enter(state.path);
  }
  call_behaviour(id, GSG_PHASE_ENTER);
  flow_.run_steps(state.enter);
  enter_below(id, target, deep);
}

void Machine::call_behaviour(StateId state, gsg_phase phase) {
  if (const NodeId node = state_of(state).behaviour; node != none) {
    world_.call_host(node,
                     {.phase = phase, .inputs = Reader(world_).inputs(world_.program.nodes[node])});
  }
}

}  // namespace gsg::property::oracle
