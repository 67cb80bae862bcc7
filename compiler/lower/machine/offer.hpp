#pragma once

#include <functional>
#include <map>
#include <vector>

#include "compiler/lower/machine/picking.hpp"

namespace gsg::compiler::machine {

/// Where control goes after an offer. Each is given the top-level layer's child that is then
/// active, or none if that is not known.
struct Landings {
  std::function<ir::BlockId(StateId)> moved;
  std::function<ir::BlockId(StateId)> unmoved;
};

/// Scratch ints by layer, which offers share since none runs inside another.
struct MoveSlots {
  std::map<StateId, ir::Operand> exiting;
  std::map<StateId, ir::Operand> consuming;
};

/// Ends the current block with one round of transitions: each region picks among the candidates
/// against the same values, and the picks that survive their clashes fire together.
void offer(flow::Steps& steps, States& states, MoveSlots& slots, std::vector<Candidate> candidates,
           const Landings& landings);

}  // namespace gsg::compiler::machine
