#pragma once

// A tick usually ends a little after an `after` was due. If the next state counted from the end of
// the tick, that lateness would add up, and more so at a low frame rate. So while such a transition
// fires, the VM's `now` is moved back to the moment that was due, as it is while a deadline is
// served. States and waits that begin meanwhile count from `now`.

#include "compiler/lower/lowering.hpp"

namespace gsg::compiler::machine {

/// Whether the transition fires at the moment when its `after` was due. One that has an `event`
/// fires when the event comes instead.
bool has_own_moment(const Transition& transition);

/// Whether `now` can ever be earlier than the clock in this program.
bool can_run_behind_clock(const CheckedProgram& checked);

/// Writes to `moment` the time at which an `after` that has passed was due, if that lies in this
/// tick, and otherwise `now`.
void find_due_moment(Lowering& lowering, ir::Operand moment, ir::Operand elapsed,
                     ir::Operand duration);

void set_now(Lowering& lowering, ir::Operand moment);

}  // namespace gsg::compiler::machine
