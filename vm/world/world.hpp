#pragma once

// All that a world holds. A reload builds another World and puts it in the gsg_world's place.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "gsg/world.h"
#include "vm/instance.hpp"
#include "vm/save/workspace.hpp"
#include "vm/world/mailbox.hpp"
#include "vm/world/roster.hpp"

namespace gsg::vm::world {

struct Pool;
struct World;

/// Puts an instance on the list of a shared variable, or of another instance, that it waits for.
/// Being woken without need does no harm, so a watch stays there until the list is emptied.
struct Watch {
  Slot* owner;
  Watch* next;
  /// What points to it; null if it is on no list.
  Watch** pointed_at_by;
  /// Of a WaitFinished: the place in its list of the instance that it watches.
  std::uint32_t position;

  void leave() {
    if (pointed_at_by != nullptr) {
      *pointed_at_by = next;
      if (next != nullptr) {
        next->pointed_at_by = pointed_at_by;
      }
      pointed_at_by = nullptr;
    }
  }

  void join(Watch*& list) {
    leave();
    next = list;
    if (next != nullptr) {
      next->pointed_at_by = &next;
    }
    list = this;
    pointed_at_by = &list;
  }
};

/// What the world keeps of an instance. The instance's memory follows it, and then its watches.
struct alignas(GSG_ALIGNMENT) Slot {
  gsg_id id;
  std::uint64_t tag;
  /// The count of changes to shared variables when its mirrors were last filled.
  std::uint64_t filled_at;
  /// In its bucket of ids, or among its pool's free slots.
  Slot* next;
  /// Those that wait for it to finish.
  Watch* watchers;
  std::uint32_t rank;
  /// How many more ticks it gets before the world looks again at whether it could sleep.
  std::uint32_t ticks_awake;
  /// The last is the one that `hook_of` finds, whatever the size of a pointer.
  std::array<WorldHook*, GSG_ALIGNMENT / sizeof(void*)> hooks;

  Pool& pool() const;
  std::uint8_t* memory() { return reinterpret_cast<std::uint8_t*>(this + 1); }
  gsg_instance_status status() {
    return static_cast<gsg_instance_status>(memory()[header::status]);
  }
};

static_assert(offsetof(Slot, hooks) + sizeof(Slot::hooks) == sizeof(Slot));

/// A program's copy of a shared variable.
struct Mirror {
  /// Among the world's.
  std::uint32_t variable;
  std::uint32_t offset;
  bool is_written;
  std::span<const fb::DirtyBits> dirties;
};

/// What the world keeps of a shared variable, besides its value.
struct SharedState {
  /// The count of changes to any of them, as of the last to this one.
  std::uint64_t changed_at = 0;
  Watch* sleepers = nullptr;
};

/// One of a program's world nodes.
struct Form {
  fb::WorldRole role;
  const char* subject;
  /// Among all the world's forms.
  std::uint32_t number;
  /// Of a message, its fields; of a Create, the variables that it can give.
  gsg_ports fields;
  Pool* created;
  /// A message's letter is these bytes and then its values. If those are all plain, they are in
  /// here too, at `value_offsets`, and only need to be overwritten.
  Bytes blank;
  std::span<std::uint32_t> value_offsets;
  bool is_plain;
};

/// How what a form sends or reads is found in another program.
struct Route {
  static constexpr std::size_t most_copies = 8;

  struct Copy {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t size;
  };

  std::uint32_t form = none;
  std::uint32_t program = none;
  /// The event or variable, or none.
  std::uint32_t target = none;
  /// The message needs no converting: `copies` take its fields from the letter to the inbox.
  bool is_direct = false;
  bool needs_defaults = false;
  std::uint8_t copy_count = 0;
  std::array<Copy, most_copies> copies{};
};

/// A program, and the memory for its instances.
struct Pool : WorldHook {
  World* world;
  const gsg_program* program;
  /// Among the world's programs.
  std::uint32_t index;
  std::uint32_t capacity;
  std::uint32_t count;
  /// Those from here on have never held an instance.
  std::uint32_t used_slots;
  std::size_t slot_bytes;
  std::uint8_t* slots;
  Slot* free_slots;
  /// An instance into which a snapshot or save is read on trial.
  std::uint8_t* spare;
  std::uint32_t count_on_trial;

  std::span<Form> forms;
  /// In order of offset. Each has a watch, and those of WaitFinished nodes come after them.
  std::span<Mirror> mirrors;
  /// By host call: the watch of a WaitFinished.
  std::span<std::uint32_t> watch_of_call;
  std::uint32_t watch_count;
};

inline Pool& Slot::pool() const {
  return *static_cast<Pool*>(hooks.back());
}

struct World {
  explicit World(const gsg_world_options& given) : options(given), memory(options.allocator) {}

  /// With the defaults filled in, and with copies of its programs.
  gsg_world_options options;
  save::Workspace memory;
  gsg_world* handle = nullptr;

  std::span<Pool> pools;
  std::span<const gsg_program*> programs;
  std::span<const Form*> forms;
  /// A cache, by form and program.
  std::span<Route> routes;
  /// The last that was found for the letter that is being served, if that has no form.
  Route route_by_name;

  /// The shared variables, as the fields of a struct.
  gsg_type shared_type{};
  std::uint8_t* shared_values = nullptr;
  std::span<gsg_port> shared_ports;
  std::span<SharedState> shared_states;
  std::uint64_t shared_changes = 0;

  double clock = 0;
  gsg_id next_id = 1;
  /// Chains of slots, by the low bits of their ids.
  std::span<Slot*> buckets;
  Roster roster;
  Mailbox mailbox;

  // Of the call that is under way, or the last one.
  bool is_busy = false;
  FloatMode game_mode{};
  /// The instance that is running or lent out, if it has mirrors.
  Slot* mirroring = nullptr;
  std::uint32_t deliveries_left = 0;
  std::uint32_t ticked = 0;
  gsg_problem problem{};
};

GSG_INLINE Slot& slot_of(std::uint8_t* memory) {
  return *(reinterpret_cast<Slot*>(memory) - 1);
}

GSG_INLINE Watch* watches_of(Slot& slot) {
  return reinterpret_cast<Watch*>(slot.memory() + slot.pool().program->info.instance_bytes);
}

GSG_INLINE Slot*& bucket_of(const World& world, gsg_id id) {
  return world.buckets[static_cast<std::size_t>(id) & (world.buckets.size() - 1)];
}

/// Null if it is gone.
GSG_INLINE Slot* find_slot(const World& world, gsg_id id) {
  Slot* slot = bucket_of(world, id);
  while (slot != nullptr && slot->id != id) {
    slot = slot->next;
  }
  return slot;
}

/// One that is new counts, since its maker may ask before it has started.
inline bool is_running(const World& world, gsg_id id) {
  Slot* slot = find_slot(world, id);
  return slot != nullptr && slot->status() <= GSG_INSTANCE_RUNNING;
}

/// The instance, with its clock set to `time`. A sleeper's own is out of date until then.
GSG_INLINE gsg_instance instance_at(const World& world, Slot& slot, double time) {
  const std::uintptr_t user = reinterpret_cast<std::uintptr_t>(world.options.users) +
                              static_cast<std::uintptr_t>(slot.tag) * world.options.user_stride;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): `users` may be null, and the tag a pointer.
  const gsg_instance instance{slot.pool().program, slot.memory(), reinterpret_cast<void*>(user)};
  store_if_present(instance, instance.program->file.layout.clock(), time);
  return instance;
}

GSG_INLINE gsg_instance instance_of(const World& world, Slot& slot) {
  return instance_at(world, slot, world.clock);
}

inline gsg_member member_of(const World& world, Slot& slot) {
  return {world.handle, slot.id, slot.pool().index, slot.tag, instance_of(world, slot)};
}

inline const char* name_of(const Pool& pool) {
  return pool.world->options.programs[pool.index].name;
}

}  // namespace gsg::vm::world

struct gsg_world {
  gsg::vm::world::World* state;
};
