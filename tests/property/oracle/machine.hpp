#pragma once

#include <list>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "tests/property/oracle/flow.hpp"

namespace gsg::property::oracle {

class Machine {
 public:
  Machine(World& world, Flow& flow);

  void start();
  void stop();
  void step_layer(StateId layer);
  /// Says whether a reaction or a transition took the event.
  bool offer(const SentEvent& sent);
  /// Takes `immediate` and `done` transitions until none is valid.
  void settle();
  /// Whether a graph has started, or a transition with a `to` has fired, since this was last asked.
  bool take_has_moved() { return std::exchange(has_moved_, false); }

 private:
  /// Which transitions are being tried.
  struct Occasion {
    EventId event = none;
    bool only_immediate = false;
  };

  struct Candidate {
    const Transition* transition = nullptr;
    StateId source = none;
    bool is_any = false;
    /// The state below which it exits and enters; none if it only consumes.
    StateId domain = none;
    /// The time at which it fires.
    double moment = 0;
  };

  /// What each active region would take by itself.
  using Picks = std::map<StateId, std::optional<Candidate>>;

  const State& state_of(StateId id) const { return world_.program.states[id]; }
  const std::vector<StateId>& layers() const { return world_.program.graphs[world_.graph].layers; }
  bool contains(StateId ancestor, StateId state) const;
  int depth_of(StateId state) const;
  StateId region_of(StateId state) const;
  std::vector<StateId> active_states(const std::vector<StateId>& roots) const;
  bool is_done(StateId state) const;
  bool is_complete(StateId state) const;
  bool is_in_mid_move() const;
  const std::set<StateId>& recall(StateId state);

  std::list<Candidate> candidates_of(StateId state) const;
  /// The moment at which the candidate would fire, if it is valid.
  std::optional<double> test(const Candidate& candidate, Occasion occasion) const;
  bool react(const std::vector<StateId>& roots, Occasion occasion);
  bool outranks(const Candidate& one, const Candidate& other) const;
  std::optional<Candidate> pick(StateId region, Occasion occasion) const;
  std::optional<Candidate> best_around(StateId state, const Picks& picks) const;
  StateId domain_of(const Candidate& candidate) const;
  std::list<Candidate> pick_for_leaves(const std::vector<StateId>& roots, Occasion occasion) const;
  std::list<Candidate> pick_together(const std::vector<StateId>& roots, Occasion occasion) const;
  bool take_transitions(const std::vector<StateId>& roots, Occasion occasion);

  void exit_below(StateId state);
  void exit(StateId state);
  void cancel_waits(StateId state);
  void enter_towards(StateId state, const std::vector<Target>& targets);
  void enter_by_default(StateId state, bool deep);
  void follow(StateId state, const DefaultEntry& entry);
  void enter_pseudo_state(const Target& target);
  void restore(StateId state, const std::set<StateId>& remembered, History depth);
  void enter(StateId state);
  void raise_completions(StateId final_state);
  void call_behaviour(StateId state, gsg_phase phase);

  World& world_;
  Flow& flow_;
  /// For each state that has been left, what was active in it the last time.
  std::map<StateId, std::set<StateId>> left_;
  std::set<StateId> exiting_;
  bool is_history_unsure_ = false;
  bool has_moved_ = false;
};

}  // namespace gsg::property::oracle
