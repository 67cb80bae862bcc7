// A world's snapshot and its hash. The snapshot is a Header, the shared variables, the letters, and
// for each instance a Resident and its own snapshot. Who sleeps and
// who watches is found out again.

#include <algorithm>

#include "vm/run/events.hpp"
#include "vm/run/interpreter.hpp"
#include "vm/save/format.hpp"
#include "vm/world/members.hpp"
#include "vm/world/notes.hpp"

namespace gsg::vm::world {
namespace {

struct Header {
  std::uint64_t programs;
  std::uint64_t size;
  Moment moment;
  std::uint64_t letter_bytes;
};

struct Resident {
  gsg_id id;
  std::uint64_t tag;
  std::uint32_t program;
  std::uint32_t has_leftover_events;
};

std::size_t snapshot_bytes_of(const gsg_program& program, bool has_leftover_events) {
  return has_leftover_events ? program.info.most_snapshot_bytes : program.info.snapshot_bytes;
}

template <typename T>
std::uint64_t digest_of_number(T number, std::uint64_t start) {
  return schema::checksum(reinterpret_cast<const std::uint8_t*>(&number), sizeof number, start);
}

std::uint64_t digest_type(const gsg_type& type, std::uint64_t digest) {
  digest = digest_of_number(std::array{static_cast<std::uint32_t>(type.kind), type.size}, digest);
  for (const char* value : std::span(type.values.at, type.values.count)) {
    digest = digest_of(value, digest);
  }
  for (const gsg_field& field : std::span(type.fields, type.field_count)) {
    digest = digest_type(*field.type, digest_of(field.name, digest));
  }
  return type.item != nullptr ? digest_type(*type.item, digest) : digest;
}

/// Of all that gives a snapshot's bytes their meaning.
std::uint64_t digest_programs(const World& world) {
  std::uint64_t digest = schema::checksum_start;
  for (const gsg_port& shared : world.shared_ports) {
    digest = digest_type(*shared.type, digest_of(shared.name, digest));
  }
  for (const Pool& pool : world.pools) {
    digest = digest_of_number(pool.program->layout_hash, digest_of(name_of(pool), digest));
  }
  return digest;
}

std::size_t snapshot_size(const World& world) {
  std::size_t size = sizeof(Header) + world.shared_type.size + world.mailbox.letters().size();
  world.roster.for_each([&](Slot& slot) {
    const gsg_instance instance{slot.pool().program, slot.memory(), nullptr};
    size += sizeof(Resident) + snapshot_bytes_of(*instance.program, has_leftover_events(instance));
  });
  return size;
}

/// Restores each resident into the instance that `place` gives for it and its pool.
template <typename Place>
gsg_status read_residents(const World& world, Bytes bytes, gsg_id next_id, Place place) {
  bool is_damaged = false;
  gsg_id last_id = 0;
  for (save::ByteReader in(bytes, is_damaged); !in.at_end();) {
    const auto resident = in.read<Resident>();
    if (resident.id <= last_id || resident.id >= next_id ||
        resident.program >= world.pools.size()) {
      return GSG_ERROR_DAMAGED;
    }
    last_id = resident.id;
    const gsg_instance instance = place(world.pools[resident.program], resident);
    const Bytes snapshot =
        in.bytes(snapshot_bytes_of(*instance.program, resident.has_leftover_events != 0));
    if (is_damaged || gsg_restore(&instance, snapshot.data(), snapshot.size()) != GSG_OK) {
      return GSG_ERROR_DAMAGED;
    }
  }
  return GSG_OK;
}

gsg_status check_residents(World& world, Bytes bytes, gsg_id next_id) {
  for (Pool& pool : world.pools) {
    pool.count_on_trial = 0;
  }
  bool is_full = false;
  const gsg_status status = read_residents(world, bytes, next_id, [&](Pool& pool, const Resident&) {
    is_full |= ++pool.count_on_trial > pool.capacity;
    pool.spare[header::busy] = busy_not;
    return gsg_instance{pool.program, pool.spare, nullptr};
  });
  return status == GSG_OK && is_full ? GSG_ERROR_FULL : status;
}

}  // namespace
}  // namespace gsg::vm::world

using namespace gsg::vm;
using namespace gsg::vm::world;

gsg_status gsg_world_snapshot(const gsg_world* world, void* buffer, size_t capacity, size_t* size) {
  const World& state = *world->state;
  if (state.is_busy) {
    return GSG_ERROR_BUSY;
  }
  *size = snapshot_size(state);
  if (buffer == nullptr || capacity < *size) {
    return GSG_ERROR_CAPACITY;
  }
  const Bytes letters = state.mailbox.letters();
  save::ByteWriter out(buffer, capacity);
  out.add(Header{digest_programs(state), *size, moment_of(state), letters.size()});
  out.add_bytes(state.shared_values, state.shared_type.size);
  out.add_bytes(letters.data(), letters.size());
  state.roster.for_each([&](Slot& slot) {
    const gsg_instance instance = instance_of(state, slot);
    const bool has_events = has_leftover_events(instance);
    out.add(Resident{slot.id, slot.tag, slot.pool().index, has_events ? 1U : 0U});
    const std::size_t bytes = snapshot_bytes_of(*instance.program, has_events);
    gsg_snapshot(&instance, out.add_room(bytes), bytes);
  });
  return GSG_OK;
}

gsg_status gsg_world_restore(gsg_world* world, const void* snapshot, size_t size) {
  World& state = *world->state;
  if (state.is_busy) {
    return GSG_ERROR_BUSY;
  }
  const StandardFloatScope floats;
  bool is_damaged = false;
  save::ByteReader in({static_cast<const std::uint8_t*>(snapshot), size}, is_damaged);
  const auto header = in.read<Header>();
  if (!is_damaged && header.programs != digest_programs(state)) {
    return GSG_ERROR_INCOMPATIBLE;
  }
  const Bytes shared = in.bytes(state.shared_type.size);
  const Bytes letters = in.bytes(static_cast<std::size_t>(header.letter_bytes));
  if (is_damaged || header.size != size || !is_valid(header.moment) ||
      !are_resting_letters(letters)) {
    return GSG_ERROR_DAMAGED;
  }
  if (letters.size() > state.mailbox.capacity()) {
    return GSG_ERROR_FULL;
  }
  const gsg_id next_id = header.moment.next_id;
  if (const gsg_status status = check_residents(state, in.rest(), next_id); status != GSG_OK) {
    return status;
  }
  start_afresh(state, header.moment, letters);
  std::memcpy(state.shared_values, shared.data(), shared.size());
  return read_residents(state, in.rest(), next_id, [&](Pool& pool, const Resident& resident) {
    return put_back(state, pool, resident.id, resident.tag);
  });
}

uint64_t gsg_world_hash(const gsg_world* world) {
  const World& state = *world->state;
  const StandardFloatScope floats;
  const auto add_to = [](void* digest, const void* bytes, std::size_t size) {
    auto& sum = *static_cast<std::uint64_t*>(digest);
    sum = gsg::schema::checksum(static_cast<const std::uint8_t*>(bytes), size, sum);
  };
  // A sum doesn't depend on the order in which the programs were given.
  std::uint64_t of_shared = 0;
  for (const gsg_field& field :
       std::span(state.shared_type.fields, state.shared_type.field_count)) {
    std::uint64_t digest = digest_of(field.name, gsg::schema::checksum_start);
    add_canonical_bytes(view_at(*field.type, state.shared_values + field.offset),
                        {add_to, &digest});
    of_shared += digest;
  }
  std::uint64_t hash = digest_of_number(of_shared, gsg::schema::checksum_start);
  hash = digest_of_number(moment_of(state), hash);
  // During a call, a letter has parts that are not yet written.
  const Bytes letters = state.is_busy ? Bytes() : state.mailbox.letters();
  hash = gsg::schema::checksum(letters.data(), letters.size(), hash);
  state.roster.for_each([&](Slot& slot) {
    const gsg_instance instance = instance_of(state, slot);
    hash = digest_of(name_of(slot.pool()), digest_of_number(slot.id, hash));
    hash = digest_of_number(gsg_hash(&instance), hash);
  });
  return hash;
}
