#pragma once

#include <vector>

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler {

/// Keeps the newest event of one name that nothing took, so that a state machine is offered it
/// again after each tick for as long as its `buffer` says.
class EventBuffer {
 public:
  /// `deliver` offers the event in the inbox, and sets `taken` to whether anything takes it.
  EventBuffer(Lowering& lowering, EventId event, ir::BlockId deliver, ir::Operand taken);

  void deliver_or_keep();
  void offer_again();
  void clear();

 private:
  void offer();

  Lowering* lowering_;
  EventId event_;
  ir::BlockId deliver_;
  ir::Operand taken_;
  ir::Operand is_kept_;
  ir::Operand expires_;
  std::vector<ir::Value> fields_;
};

}  // namespace gsg::compiler
