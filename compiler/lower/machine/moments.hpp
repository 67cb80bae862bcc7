#pragma once

// A tick usually ends a little after an `after` was due. If the next state counted from the end of
// the tick, that lateness would add up, and more so at a low frame rate. So while such a transition
// fires, the VM's `now` is moved back to the moment that was due, as it is while a deadline is
// served. States and waits that begin meanwhile count from `now`.

#include <cstddef>

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::machine {

/// Whether the transition fires at the moment when its `after` was due. One that has an `event`
/// fires when the event comes instead.
bool has_own_moment(const Transition& transition);

/// Whether `now` can ever be earlier than the clock in this program.
bool can_run_behind_clock(const CheckedProgram& checked);

/// Emits the search for when an `after` was due. It is written out for each transition, until a
/// program has so many that the rest call a routine.
class DueMoments {
 public:
  explicit DueMoments(Lowering& lowering) : lowering_(&lowering) {}

  /// Writes to `moment` the time at which an `after` that has passed was due, if that lies in this
  /// tick, and otherwise `now`.
  void find(ir::Operand moment, ir::Operand elapsed, ir::Operand duration);

 private:
  void write_out(ir::Operand moment, ir::Operand elapsed, ir::Operand duration);

  Lowering* lowering_;
  std::size_t copies_ = 0;
  ir::BlockId routine_ = none;
  /// The routine's result and arguments.
  ir::Operand moment_;
  ir::Operand elapsed_;
  ir::Operand duration_;
};

void set_now(Lowering& lowering, ir::Operand moment);

}  // namespace gsg::compiler::machine
