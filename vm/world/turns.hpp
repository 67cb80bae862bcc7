#pragma once

// An instance's turn: making it ready to run, and seeing afterwards what has become of it. All of
// this is within a StandardFloatScope.

#include "vm/run/tick.hpp"
#include "vm/world/notes.hpp"
#include "vm/world/shared.hpp"

namespace gsg::vm::world {

/// Keeps the call's first problem.
void note_problem(World& world, gsg_status status, gsg_id id, const Words& description);
/// As in "instance 7 of 'wolf'".
Words words_for(const Slot& slot);

GSG_INLINE gsg_instance begin_turn(World& world, Slot& slot, double time) {
  const gsg_instance instance = instance_at(world, slot, time);
  fill_mirrors(world, slot, instance.program->file);
  return instance;
}

/// Calls a function of the API, or of the game, in the floating-point mode that the game had.
template <typename Function>
auto as_the_game(const World& world, Function function) {
  const GameFloatScope floats(world.game_mode);
  return function();
}

/// Does what a load has left to do, if anything, and says whether the instance can then run.
GSG_INLINE bool make_ready(const World& world, const gsg_instance& instance) {
  return can_run(instance) || as_the_game(world, [&] { return do_upkeep(instance); });
}

GSG_INLINE void sleep_until_due(World& world, const Slot& slot, const gsg_instance& instance) {
  const double deadline = earliest_deadline(instance);
  if (deadline > world.clock) {
    world.roster.sleep_until(slot.rank, deadline);
  } else {
    world.roster.wake(slot.rank);
  }
}

/// Removes an instance that has finished, and tells the game of one that has faulted.
void settle_stopped(World& world, Slot& slot);
/// Puts a running instance to sleep if its next tick would do nothing.
void try_to_sleep(World& world, Slot& slot, const gsg_instance& instance);

enum class Turn : std::uint8_t { Tick, Other };

/// The slot may be gone afterwards.
template <Turn turn>
GSG_INLINE void end_turn(World& world, Slot& slot, const gsg_instance& instance) {
  const File& file = instance.program->file;
  empty_mirrors(world, slot, file);
  if (slot.status() != GSG_INSTANCE_RUNNING) [[unlikely]] {
    settle_stopped(world, slot);
  } else if (file.only_serves_deadlines && memory_of(instance)[header::upkeep] == 0 &&
             !world.options.never_sleeps) {
    // That is `can_run` here, whose wide read would stall on the byte that the call just wrote.
    sleep_until_due(world, slot, instance);
  } else if (turn == Turn::Other) {
    // However many messages it gets, one tick is enough to find out whether it can sleep again.
    slot.ticks_awake = 0;
    world.roster.wake(slot.rank);
  } else if (slot.ticks_awake-- == 0) {
    try_to_sleep(world, slot, instance);
  }
}

/// Stops an instance and removes it, whatever its status.
void halt(World& world, Slot& slot);

/// Calls `visit` with each rank that `first_from` gives, as long as its id is below `limit`.
/// `visit` may add and remove instances.
template <typename FirstFrom, typename Visit>
GSG_INLINE void visit_ranks(const Roster& roster, gsg_id limit, FirstFrom first_from, Visit visit) {
  for (std::uint32_t rank = first_from(0); rank < roster.end() && roster[rank].id < limit;) {
    const gsg_id id = roster[rank].id;
    const std::uint32_t renumberings = roster.renumberings();
    visit(roster[rank]);
    rank = first_from(renumberings == roster.renumberings() ? rank + 1 : roster.rank_after(id));
  }
}

}  // namespace gsg::vm::world
