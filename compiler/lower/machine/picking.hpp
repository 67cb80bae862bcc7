#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "compiler/lower/machine/moves.hpp"
#include "compiler/lower/machine/states.hpp"

namespace gsg::compiler::machine {

/// An index into the ranked moves, so the lower wins.
using Rank = std::int32_t;

/// Where a layer's pick goes on.
struct PickOutcomes {
  std::function<ir::BlockId(Rank)> picked;
  /// For when none is valid. It is given the layer's active child, or none if that is not known.
  std::function<ir::BlockId(StateId)> unpicked;
  /// The double that receives the moment of a picked move that has its own.
  ir::Operand moment;
};

/// Goes to `otherwise` unless a transition's `done`, `after` and `when` all hold. If they do,
/// and the transition has its own moment, that is written to `moment`.
void test_guard(Lowering& lowering, States& states, const Candidate& candidate,
                ir::BlockId otherwise, ir::Operand moment = {});

/// Ends the current block by finding the best valid one of an active layer's own moves, which
/// `ranks` lists in rising order. Guards are read in that order, up to the first that holds.
void pick_in_layer(Lowering& lowering, States& states, const std::vector<Move>& moves,
                   StateId layer, const std::vector<Rank>& ranks, const PickOutcomes& outcomes);

}  // namespace gsg::compiler::machine
