#include "vm/world/members.hpp"

#include <algorithm>
#include <new>

#include "schema/opcodes/random.hpp"
#include "vm/run/interpreter.hpp"

namespace gsg::vm::world {
namespace {

/// The first instance draws what it would alone. Seeds that were merely consecutive would do for
/// the others, but then two worlds with consecutive seeds would share most of their draws.
std::uint64_t seed_of(const World& world, gsg_id id) {
  std::uint64_t state = id;
  return id == 1 ? world.options.seed : world.options.seed ^ schema::next_random(state);
}

void* take_slot(Pool& pool) {
  ++pool.count;
  Slot* freed = pool.free_slots;
  if (freed == nullptr) {
    return pool.slots + pool.used_slots++ * pool.slot_bytes;
  }
  pool.free_slots = freed->next;
  return freed;
}

}  // namespace

Slot& add_member(World& world, Pool& pool, gsg_id id, std::uint64_t tag) {
  Slot*& bucket = bucket_of(world, id);
  Slot& slot = *new (take_slot(pool)) Slot{.id = id, .tag = tag, .next = bucket};
  slot.hooks.back() = &pool;
  bucket = &slot;
  for (std::uint32_t watch = 0; watch < pool.watch_count; ++watch) {
    new (watches_of(slot) + watch) Watch{.owner = &slot};
  }
  const gsg_instance instance{pool.program, slot.memory(), nullptr};
  make_new(instance);
  store_if_present(instance, pool.program->file.layout.random(), seed_of(world, id));
  world.roster.add({&slot, id, pool.index});
  return slot;
}

void remove_member(World& world, Slot& slot) {
  Pool& pool = slot.pool();
  for (Watch& watch : std::span(watches_of(slot), pool.watch_count)) {
    watch.leave();
  }
  alert_watchers(world, slot);
  world.roster.remove(slot.rank);
  Slot** link = &bucket_of(world, slot.id);
  while (*link != &slot) {
    link = &(*link)->next;
  }
  *link = slot.next;
  slot.next = pool.free_slots;
  pool.free_slots = &slot;
  --pool.count;
}

void alert_watchers(World& world, Slot& slot) {
  while (Watch* watch = slot.watchers) {
    world.roster.alerted.insert(watch->owner->rank);
    watch->leave();
  }
}

bool is_valid(const Moment& moment) {
  // No world could use up its ids, so one that nearly has is damaged, and must not wrap.
  return moment.clock >= 0 && moment.next_id != 0 && moment.next_id < UINT64_MAX / 2;
}

void start_afresh(World& world, const Moment& moment, Bytes letters) {
  world.roster.for_each([&](const Slot& slot) { bucket_of(world, slot.id) = nullptr; });
  world.roster.reset(moment.clock);
  for (Pool& pool : world.pools) {
    pool.count = 0;
    pool.used_slots = 0;
    pool.free_slots = nullptr;
  }
  std::fill(world.shared_states.begin(), world.shared_states.end(),
            SharedState{.changed_at = ++world.shared_changes});
  world.options.seed = moment.seed;
  world.clock = moment.clock;
  world.next_id = moment.next_id;
  world.mailbox.clear();
  std::copy(letters.begin(), letters.end(), world.mailbox.room().begin());
  world.mailbox.post(letters.size());
}

gsg_instance put_back(World& world, Pool& pool, gsg_id id, std::uint64_t tag) {
  Slot& slot = add_member(world, pool, id, tag);
  if (pool.watch_count > pool.mirrors.size()) {
    world.roster.alerted.insert(slot.rank);
  }
  return instance_of(world, slot);
}

gsg_instance spare_of(const Pool& pool) {
  const gsg_instance spare{pool.program, pool.spare, nullptr};
  make_new(spare);
  return spare;
}

}  // namespace gsg::vm::world

using namespace gsg::vm::world;

gsg_status gsg_world_add(gsg_world* world, uint32_t program, uint64_t tag, gsg_id* id) {
  World& state = *world->state;
  *id = 0;
  if (program >= state.pools.size()) {
    return GSG_ERROR_INDEX;
  }
  Pool& pool = state.pools[program];
  if (pool.count == pool.capacity) {
    return GSG_ERROR_FULL;
  }
  const gsg::vm::StandardFloatScope floats;
  *id = add_member(state, pool, state.next_id++, tag).id;
  return GSG_OK;
}

gsg_status gsg_world_set_tag(gsg_world* world, gsg_id id, uint64_t tag) {
  Slot* slot = find_slot(*world->state, id);
  if (slot == nullptr) {
    return GSG_ERROR_GONE;
  }
  slot->tag = tag;
  return GSG_OK;
}

uint32_t gsg_world_count(const gsg_world* world, uint32_t program) {
  const std::span<Pool> pools = world->state->pools;
  return program < pools.size() ? pools[program].count : 0;
}

gsg_status gsg_world_get_member(const gsg_world* world, gsg_id id, gsg_member* member) {
  Slot* slot = find_slot(*world->state, id);
  if (slot == nullptr) {
    return GSG_ERROR_GONE;
  }
  *member = member_of(*world->state, *slot);
  return GSG_OK;
}

bool gsg_world_next(const gsg_world* world, gsg_id after, gsg_member* member) {
  const World& state = *world->state;
  const Slot* previous = find_slot(state, after);
  std::uint32_t rank = previous != nullptr ? previous->rank + 1 : state.roster.rank_after(after);
  for (; rank < state.roster.end(); ++rank) {
    if (Slot* slot = state.roster[rank].slot) {
      *member = member_of(state, *slot);
      return true;
    }
  }
  return false;
}

gsg_member gsg_member_of(const gsg_instance* instance) {
  Slot& slot = slot_of(gsg::vm::memory_of(*instance));
  return member_of(*slot.pool().world, slot);
}
