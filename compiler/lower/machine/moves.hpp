#pragma once

// The order in which transitions are tried and what each exits, worked out at compile time.

#include <set>
#include <vector>

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::machine {

class OfferedEvent;

/// A transition, and where it is written.
struct Candidate {
  const Transition* transition = nullptr;
  StateId source = none;
  /// It is among the `any` of the layer `source`.
  bool is_any = false;
  /// Set in a round that several events share, where its guard must begin by testing the event.
  const OfferedEvent* offered = nullptr;
};

/// One way in which a transition can fire: it exits all that is active within `domain`,
/// which is none for one that only consumes.
struct Move {
  Candidate candidate;
  StateId domain = none;
};

/// Every transition of a state, its `any` first.
std::vector<Candidate> candidates_of(const CheckedProgram& checked, StateId state);

/// The moves of transitions that are no reactions, so that an earlier one beats a later one. An
/// `any` transition has one for each ancestor of its target that may be the nearest active one,
/// nearest first, and the last of those is always active.
std::vector<Move> rank_moves(const CheckedProgram& checked, std::vector<Candidate> candidates);

/// The parallel top-level layers whose own layers some transition exits and enters again.
std::set<StateId> find_parallel_domains(const CheckedProgram& checked);

}  // namespace gsg::compiler::machine
