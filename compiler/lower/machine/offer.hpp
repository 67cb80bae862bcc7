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

/// Scratch memory by layer, which offers share since none runs inside another.
struct MoveSlots {
  std::map<StateId, ir::Operand> exiting;
  std::map<StateId, ir::Operand> consuming;
  /// The moment of the move that each layer has picked, if it has its own.
  std::map<StateId, ir::Operand> moments;
  /// `now` as it was before the offer, and the latest moment at which a move has entered states.
  ir::Operand usual_moment;
  ir::Operand latest_moment;
};

/// Ends the current block with one round of transitions: each region picks among the candidates
/// against the same values, and the picks that survive their clashes fire together.
/// `now` is left at the latest moment of those moves, and the caller puts it back.
void offer(flow::Steps& steps, States& states, MoveSlots& slots, std::vector<Candidate> candidates,
           const Landings& landings);

}  // namespace gsg::compiler::machine
