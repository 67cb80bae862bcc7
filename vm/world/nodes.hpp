#pragma once

// The world's answers to the nodes that need one.

#include "vm/world/world.hpp"

namespace gsg::vm::world {

gsg_answer answer_node(gsg_call& call);

/// Looks at each of an instance's WaitFinished nodes that is waiting. Gives the ticket of the first
/// that can end, or else 0, and then each watches an instance that still runs.
gsg_ticket find_ended_wait(World& world, Slot& slot);

/// Whether a Create gives that variable a value.
inline bool is_given(const gsg_instance& maker, const Argument& input) {
  return input.present == 0 || load<std::int32_t>(locate(maker, input.present)) != 0;
}

inline const Form& form_of(const Pool& pool, const CallSite& site) {
  return pool.forms[site.described->host_node() - pool.program->info.node_count];
}

}  // namespace gsg::vm::world
