#include "vm/world/shared.hpp"

#include "vm/value/walker.hpp"

namespace gsg::vm::world {
namespace {

ValueView value_of_shared(const World& world, std::uint32_t variable) {
  const gsg_field& field = world.shared_type.fields[variable];
  return view_at(*field.type, world.shared_values + field.offset);
}

/// The same value again wakes nobody.
void change_shared(World& world, std::uint32_t variable, Bytes bytes) {
  const ValueView held = value_of_shared(world, variable);
  if (values_match(held, {held.type, bytes}, Match::Same)) {
    return;
  }
  set_contents(*held.type, world.shared_values + world.shared_type.fields[variable].offset,
               bytes.data(), bytes.size());
  SharedState& state = world.shared_states[variable];
  state.changed_at = ++world.shared_changes;
  while (Watch* watch = state.sleepers) {
    world.roster.wake(watch->owner->rank);
    watch->leave();
  }
}

}  // namespace

void fill_stale_mirrors(World& world, Slot& slot) {
  const fb::WorldLayout& layout = slot.pool().program->file.world_layout;
  std::uint8_t* memory = slot.memory();
  const bool is_unfilled = load<MirrorState>(memory + layout.mirror_state()) != MirrorState::Filled;
  for (const Mirror& mirror : slot.pool().mirrors) {
    if (is_unfilled || world.shared_states[mirror.variable].changed_at > slot.filled_at) {
      const ValueView value = value_of_shared(world, mirror.variable);
      set_contents(*value.type, memory + mirror.offset, value.bytes.data(), value.bytes.size());
      set_dirty_bits(memory, mirror.dirties);
    }
  }
  if (layout.self() != 0) {
    store(memory + layout.self(), slot.id);
  }
  store(memory + layout.mirror_state(), MirrorState::Filled);
  slot.filled_at = world.shared_changes;
}

void take_changes(World& world, Slot& slot) {
  for (const Mirror& mirror : slot.pool().mirrors) {
    if (mirror.is_written) {
      const gsg_type& type = *world.shared_type.fields[mirror.variable].type;
      change_shared(world, mirror.variable, contents(type, slot.memory() + mirror.offset));
    }
  }
  slot.filled_at = world.shared_changes;
}

void exchange_mirrors(std::uint8_t* memory) {
  const StandardFloatScope floats;
  Slot& slot = slot_of(memory);
  const Pool& pool = slot.pool();
  empty_mirrors(*pool.world, slot, pool.program->file);
  fill_mirrors(*pool.world, slot, pool.program->file);
}

}  // namespace gsg::vm::world

using namespace gsg::vm;
using namespace gsg::vm::world;

gsg_status gsg_world_set_shared(gsg_world* world, uint32_t variable, gsg_value value) {
  World& state = *world->state;
  if (variable >= state.shared_ports.size()) {
    return GSG_ERROR_INDEX;
  }
  if (state.is_busy) {
    return GSG_ERROR_BUSY;
  }
  const gsg_type& type = *state.shared_ports[variable].type;
  const gsg_status status = value.data == nullptr ? GSG_ERROR_EMPTY : check_value(type, value);
  if (status == GSG_OK) {
    const StandardFloatScope floats;
    change_shared(state, variable, {static_cast<const std::uint8_t*>(value.data), value.size});
  }
  return status;
}

gsg_status gsg_world_get_shared(const gsg_world* world, uint32_t variable, gsg_value* value) {
  const World& state = *world->state;
  if (variable >= state.shared_ports.size()) {
    return GSG_ERROR_INDEX;
  }
  const gsg_field& field = state.shared_type.fields[variable];
  *value = view_stored(*field.type, state.shared_values + field.offset);
  // A callback sees what the instance that called it has assigned so far.
  if (Slot* running = state.mirroring) {
    for (const Mirror& mirror : running->pool().mirrors) {
      if (mirror.variable == variable) {
        *value = view_stored(*field.type, running->memory() + mirror.offset);
      }
    }
  }
  return GSG_OK;
}
