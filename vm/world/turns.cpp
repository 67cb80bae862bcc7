#include "vm/world/turns.hpp"

#include <algorithm>

#include "vm/world/members.hpp"
#include "vm/world/sleep.hpp"

namespace gsg::vm::world {
namespace {

/// An instance that has work on one tick usually has some on the next, and looking is not free.
constexpr std::uint32_t ticks_between_looks = 15;

void tell_game(World& world, Slot& slot, void (*callback)(const gsg_member*, void*)) {
  if (callback != nullptr) {
    const gsg_member member = member_of(world, slot);
    as_the_game(world, [&] { callback(&member, world.options.user); });
  }
}

void note_fault(World& world, Slot& slot) {
  const gsg_instance instance = instance_of(world, slot);
  const gsg_fault fault = gsg_get_fault(&instance);
  Words words = words_for(slot).add({" faulted"});
  if (fault.line != 0) {
    words.add({" in '", fault.node, "' at ", fault.file, ":"}).add_number(fault.line);
  }
  note_problem(world, GSG_ERROR_FAULT, slot.id, words.add({": ", fault.description}));
}

void remove_finished(World& world, Slot& slot) {
  tell_game(world, slot, world.options.on_remove);
  remove_member(world, slot);
}

}  // namespace

void note_problem(World& world, gsg_status status, gsg_id id, const Words& description) {
  if (world.problem.status == GSG_OK) {
    static_assert(sizeof world.problem.description == sizeof description.all());
    world.problem.status = status;
    world.problem.id = id;
    std::copy(description.all().begin(), description.all().end(), world.problem.description);
  }
}

Words words_for(const Slot& slot) {
  return Words({"instance "}).add_number(slot.id).add({" of '", name_of(slot.pool()), "'"});
}

void settle_stopped(World& world, Slot& slot) {
  if (slot.status() == GSG_INSTANCE_FINISHED) {
    remove_finished(world, slot);
    return;
  }
  world.roster.sleep_until(slot.rank, never_due);
  if (slot.status() == GSG_INSTANCE_FAULTED) {
    alert_watchers(world, slot);
    note_fault(world, slot);
    tell_game(world, slot, world.options.on_fault);
  }
}

void try_to_sleep(World& world, Slot& slot, const gsg_instance& instance) {
  if (!world.options.never_sleeps && can_run(instance) && is_idle(world, slot, instance)) {
    slot.ticks_awake = 0;
    sleep_until_due(world, slot, instance);
  } else {
    slot.ticks_awake = ticks_between_looks;
  }
}

void halt(World& world, Slot& slot) {
  if (slot.status() != GSG_INSTANCE_RUNNING) {
    remove_finished(world, slot);
    return;
  }
  const gsg_instance instance = begin_turn(world, slot, world.clock);
  as_the_game(world, [&] { return gsg_stop(&instance); });
  empty_mirrors(world, slot, instance.program->file);
  // A fault in OnStop is told, but doesn't keep in the world what was meant to leave it.
  if (slot.status() == GSG_INSTANCE_FAULTED) {
    settle_stopped(world, slot);
  }
  remove_finished(world, slot);
}

}  // namespace gsg::vm::world
