#include "compiler/lower/machine/moves.hpp"

#include <algorithm>
#include <tuple>

#include "compiler/lower/machine/hierarchy.hpp"

namespace gsg::compiler::machine {
namespace {

int depth_of(const CheckedProgram& checked, StateId state) {
  int depth = 0;
  for (; state != none; state = checked.states[state].parent) {
    ++depth;
  }
  return depth;
}

/// A top-level layer is never exited, so it can be a domain even if it is parallel.
bool can_be_domain(const State& state) {
  return !state.is_parallel || state.parent == none;
}

/// The innermost state that has all the targets inside it.
StateId state_around(const CheckedProgram& checked, const std::vector<Target>& targets) {
  StateId around = none;
  for (const Target& target : targets) {
    const StateId parent =
        target.pseudo_state == none ? checked.states[target.state].parent : target.state;
    around = around == none ? parent : around;
    while (!is_within(checked, parent, around)) {
      around = checked.states[around].parent;
    }
  }
  return around;
}

void add_moves(const CheckedProgram& checked, const Candidate& candidate,
               std::vector<Move>& moves) {
  const Transition& transition = *candidate.transition;
  if (transition.consume) {
    moves.push_back({candidate, none});
    return;
  }
  for (StateId domain = state_around(checked, transition.targets);;
       domain = checked.states[domain].parent) {
    const State& around = checked.states[domain];
    if (!can_be_domain(around)) {
      continue;
    }
    const bool holds_source = candidate.is_any || transition.internal
                                  ? is_within(checked, candidate.source, domain)
                                  : child_towards(checked, domain, candidate.source) != none;
    const bool is_last = holds_source || around.parent == none;
    if (is_last || candidate.is_any) {
      moves.push_back({candidate, domain});
    }
    if (is_last) {
      return;
    }
  }
}

}  // namespace

std::vector<Candidate> candidates_of(const CheckedProgram& checked, StateId state) {
  std::vector<Candidate> candidates;
  for (const Transition& transition : checked.states[state].any) {
    candidates.push_back({&transition, state, true});
  }
  for (const Transition& transition : checked.states[state].transitions) {
    candidates.push_back({&transition, state, false});
  }
  return candidates;
}

std::vector<Move> rank_moves(const CheckedProgram& checked, std::vector<Candidate> candidates) {
  std::ranges::sort(candidates, {}, [&](const Candidate& candidate) {
    return std::tuple(-std::int64_t{candidate.transition->priority}, !candidate.is_any,
                      -depth_of(checked, candidate.source), candidate.source, candidate.transition);
  });
  std::vector<Move> moves;
  for (const Candidate& candidate : candidates) {
    add_moves(checked, candidate, moves);
  }
  return moves;
}

std::set<StateId> find_parallel_domains(const CheckedProgram& checked) {
  std::set<StateId> domains;
  const auto can_be_one = [](const State& state) {
    return state.is_parallel && can_be_domain(state);
  };
  if (std::ranges::none_of(checked.states, can_be_one)) {
    return domains;
  }
  for (StateId state = 0; state < checked.states.size(); ++state) {
    std::vector<Candidate> candidates = candidates_of(checked, state);
    std::erase_if(candidates,
                  [](const Candidate& each) { return each.transition->target == none; });
    for (const Move& move : rank_moves(checked, std::move(candidates))) {
      if (move.domain != none && checked.states[move.domain].is_parallel) {
        domains.insert(move.domain);
      }
    }
  }
  return domains;
}

}  // namespace gsg::compiler::machine
