// The functions of the API that run instances.

#include "vm/run/events.hpp"
#include "vm/world/deliver.hpp"
#include "vm/world/messages.hpp"
#include "vm/world/sleep.hpp"
#include "vm/world/turns.hpp"

namespace gsg::vm::world {
namespace {

/// One call of the API from outside any callback.
class OuterCall {
 public:
  explicit OuterCall(World& world) : world_(world) {
    world.is_busy = true;
    world.game_mode = floats_.game_mode();
    world.deliveries_left = world.options.message_budget;
    world.problem.status = GSG_OK;
  }

  /// Serves what is left, and gives `status` or else the call's first problem.
  gsg_status finish(gsg_status status = GSG_OK) {
    deliver_any(world_);
    if (world_.deliveries_left == 0) [[unlikely]] {
      note_storm();
    }
    world_.is_busy = false;
    return status != GSG_OK ? status : world_.problem.status;
  }

 private:
  GSG_NOINLINE void note_storm() {
    seal_letters(world_);
    if (world_.mailbox.is_empty() && find_waiter_to_serve(world_) == nullptr) {
      return;
    }
    Words words = Words({"a storm of messages used up the budget of "})
                      .add_number(world_.options.message_budget)
                      .add({" deliveries, and the rest wait for the next call"});
    const std::uint8_t* letter = world_.mailbox.letters().data();
    const Letter next =
        world_.mailbox.is_empty() ? Letter{.errand = Errand::Halt} : load<Letter>(letter);
    if (const Slot* sender = find_slot(world_, next.from)) {
      words.add({"; the next is "});
      if (next.errand <= Errand::Broadcast) {
        words.add({"'", event_name_of(world_, letter), "' "});
      }
      words.add({"from ", words_for(*sender).text()});
    }
    note_problem(world_, GSG_ERROR_STORM, next.errand == Errand::Broadcast ? 0 : next.to, words);
  }

  World& world_;
  StandardFloatScope floats_;
};

template <typename Use>
gsg_status lend(World& world, Slot& slot, Use use) {
  OuterCall call(world);
  const bool had_faulted = slot.status() == GSG_INSTANCE_FAULTED;
  const gsg_instance instance = begin_turn(world, slot, world.clock);
  const gsg_status status = as_the_game(world, [&] { return use(&instance); });
  if (had_faulted && slot.status() == GSG_INSTANCE_FAULTED) {
    empty_mirrors(world, slot, instance.program->file);
  } else {
    // What it waits for may have finished while it could not run.
    if (had_faulted) {
      world.roster.alerted.insert(slot.rank);
    }
    end_turn<Turn::Other>(world, slot, instance);
  }
  return call.finish(status);
}

/// Does the upkeep of an instance that can't run as it is, and says whether it then can.
GSG_NOINLINE bool get_ready_to_tick(World& world, Slot& slot, double before) {
  make_ready(world, instance_of(world, slot));
  return can_run(instance_at(world, slot, before));
}

GSG_INLINE void tick_member(World& world, Slot& slot, double before, double dt) {
  const bool is_ready = can_run({.memory = slot.memory()});
  // One that is new, or that a snapshot had as faulted, is awake only until it is looked at.
  if (!is_ready && slot.status() != GSG_INSTANCE_RUNNING && slot.status() != GSG_INSTANCE_FINISHED)
      [[unlikely]] {
    world.roster.sleep_until(slot.rank, never_due);
    return;
  }
  const gsg_instance instance = begin_turn(world, slot, before);
  if (is_ready || get_ready_to_tick(world, slot, before)) [[likely]] {
    run_tick(instance, dt, world.game_mode);
  }
  ++world.ticked;
  end_turn<Turn::Tick>(world, slot, instance);
  deliver_any(world);
}

gsg_status post_event(World& world, const gsg_program& program, std::uint32_t event,
                      const Letter& header, std::span<const gsg_value> fields) {
  if (event >= program.info.event_count) {
    return GSG_ERROR_INDEX;
  }
  const gsg_event_info& sent = program.info.events[event];
  const gsg_status status = check_event_fields(sent.fields, fields);
  if (status != GSG_OK) {
    return status;
  }
  return post_from_game(world, sent, header, fields) ? GSG_OK : GSG_ERROR_FULL;
}

double next_deadline_of(World& world, Slot& slot) {
  if (slot.status() != GSG_INSTANCE_RUNNING) {
    return never_due;
  }
  if (!world.roster.awake.contains(slot.rank)) {
    return world.roster.deadline_of(slot.rank);
  }
  const gsg_instance instance = begin_turn(world, slot, world.clock);
  const bool can_sleep = can_run(instance) && is_idle(world, slot, instance);
  empty_mirrors(world, slot, instance.program->file);
  return can_sleep ? earliest_deadline(instance) : world.clock;
}

}  // namespace
}  // namespace gsg::vm::world

using namespace gsg::vm;
using namespace gsg::vm::world;

gsg_status gsg_world_tick(gsg_world* world, double dt) {
  World& state = *world->state;
  if (state.is_busy) {
    return GSG_ERROR_BUSY;
  }
  OuterCall call(state);
  dt = StandardFloatScope::pin(dt);
  if (!is_valid_dt(dt)) {
    state.is_busy = false;
    return GSG_ERROR_RANGE;
  }
  deliver_any(state);
  const double before = state.clock;
  state.clock = before + dt;
  state.ticked = 0;
  Roster& roster = state.roster;
  roster.advance_to(state.clock);
  visit_ranks(
      roster, state.next_id, [&](std::uint32_t rank) { return roster.awake.first_from(rank); },
      [&](const Roster::Entry& entry) { tick_member(state, *entry.slot, before, dt); });
  return call.finish();
}

gsg_status gsg_world_visit(gsg_world* world, gsg_id id,
                           gsg_status (*visit)(const gsg_instance* instance, void* user),
                           void* user) {
  Slot* slot = find_slot(*world->state, id);
  if (slot == nullptr || world->state->is_busy) {
    return slot == nullptr ? GSG_ERROR_GONE : GSG_ERROR_BUSY;
  }
  return lend(*world->state, *slot, [&](const gsg_instance* lent) { return visit(lent, user); });
}

gsg_status gsg_world_set(gsg_world* world, gsg_id id, uint32_t variable, gsg_value value) {
  World& state = *world->state;
  Slot* slot = find_slot(state, id);
  if (slot == nullptr) {
    return GSG_ERROR_GONE;
  }
  const gsg_instance instance{slot->pool().program, slot->memory(), nullptr};
  const gsg_status status = gsg_set(&instance, variable, value);
  if (status == GSG_OK && !instance.program->file.only_serves_deadlines) {
    state.roster.wake(slot->rank);
  }
  return status;
}

gsg_status gsg_world_start(gsg_world* world, gsg_id id, uint32_t graph) {
  World& state = *world->state;
  Slot* slot = find_slot(state, id);
  if (slot == nullptr) {
    return GSG_ERROR_GONE;
  }
  if (!state.is_busy) {
    return lend(state, *slot, [&](const gsg_instance* lent) { return gsg_start(lent, graph); });
  }
  if (graph >= slot->pool().program->info.graphs.count) {
    return GSG_ERROR_INDEX;
  }
  return state.mailbox.post(Errand::Start, 0, id, graph) ? GSG_OK : GSG_ERROR_FULL;
}

gsg_status gsg_world_send(gsg_world* world, gsg_id id, uint32_t event, const gsg_value* fields,
                          size_t count) {
  World& state = *world->state;
  Slot* slot = find_slot(state, id);
  if (slot == nullptr) {
    return GSG_ERROR_GONE;
  }
  if (state.is_busy) {
    return post_event(state, *slot->pool().program, event, {.errand = Errand::Tell, .to = id},
                      {fields, count});
  }
  return lend(state, *slot,
              [&](const gsg_instance* lent) { return gsg_send(lent, event, fields, count); });
}

gsg_status gsg_world_stop(gsg_world* world, gsg_id id) {
  World& state = *world->state;
  Slot* slot = find_slot(state, id);
  if (slot == nullptr) {
    return GSG_ERROR_GONE;
  }
  if (state.is_busy) {
    return state.mailbox.post(Errand::Halt, 0, id) ? GSG_OK : GSG_ERROR_FULL;
  }
  OuterCall call(state);
  halt(state, *slot);
  return call.finish();
}

gsg_status gsg_world_broadcast(gsg_world* world, uint32_t program, uint32_t event,
                               const gsg_value* fields, size_t count) {
  World& state = *world->state;
  if (program >= state.programs.size()) {
    return GSG_ERROR_INDEX;
  }
  const gsg_status status =
      post_event(state, *state.programs[program], event,
                 {.errand = Errand::Broadcast, .to = state.next_id}, {fields, count});
  return status != GSG_OK || state.is_busy ? status : OuterCall(state).finish();
}

double gsg_world_next_deadline(const gsg_world* world) {
  World& state = *world->state;
  if (state.is_busy || !state.mailbox.is_empty() || find_waiter_to_serve(state) != nullptr) {
    return state.clock;
  }
  const StandardFloatScope floats;
  double first = never_due;
  state.roster.for_each([&](Slot& slot) {
    if (first > state.clock) {
      first = gsg::schema::lesser(first, next_deadline_of(state, slot));
    }
  });
  return StandardFloatScope::pin(first);
}

gsg_problem gsg_world_get_problem(const gsg_world* world) {
  const gsg_problem& problem = world->state->problem;
  return problem.status == GSG_OK ? gsg_problem{} : problem;
}
