#include "vm/world/build.hpp"

#include <algorithm>
#include <bit>
#include <new>

#include "vm/world/forms.hpp"
#include "vm/world/nodes.hpp"
#include "vm/world/notes.hpp"
#include "vm/world/shared.hpp"
#include "vm/world/verify.hpp"

namespace gsg::vm::world {
namespace {

/// Far beyond any game, and small enough that no rank can overflow.
constexpr std::uint64_t most_in_all = std::uint64_t{1} << 28;
constexpr std::size_t most_message_bytes = std::size_t{1} << 30;

gsg_world_options with_defaults(gsg_world_options options) {
  options.allocator = or_malloc(options.allocator);
  if (options.message_bytes == 0) {
    options.message_bytes = GSG_DEFAULT_MESSAGE_BYTES;
  }
  if (options.message_budget == 0) {
    options.message_budget = GSG_DEFAULT_MESSAGE_BUDGET;
  }
  return options;
}

const char* copy_text(World& world, const char* text) {
  if (text == nullptr) {
    return nullptr;
  }
  const std::span<char> copy = world.memory.take<char>(std::strlen(text) + 1);
  std::copy_n(text, copy.size(), copy.begin());
  return copy.data();
}

gsg_status check_programs(std::span<const gsg_world_program> programs, const gsg_report* report) {
  for (const gsg_world_program& given : programs) {
    if (given.name == nullptr || given.program == nullptr) {
      return GSG_ERROR_RANGE;
    }
    const auto has_its_name = [&](const gsg_world_program& earlier) {
      return std::strcmp(earlier.name, given.name) == 0;
    };
    if (std::any_of(programs.data(), &given, has_its_name)) {
      tell(report, GSG_NOTE_MISMATCHED, given.name, "two programs have this name");
      return GSG_ERROR_RANGE;
    }
    if (const char* wrong = verify_world_tables(*given.program)) {
      tell(report, GSG_NOTE_DAMAGED, Words({given.name, ": ", wrong}).text(), "fails verification");
      return GSG_ERROR_DAMAGED;
    }
  }
  return programs.empty() ? GSG_ERROR_RANGE : GSG_OK;
}

void add_pools(World& world) {
  const std::uint32_t count = world.options.program_count;
  const std::span<gsg_world_program> copies = world.memory.take<gsg_world_program>(count);
  world.programs = world.memory.take<const gsg_program*>(count);
  world.pools = world.memory.take<Pool>(count);
  for (std::uint32_t index = 0; index < count && !world.memory.has_failed(); ++index) {
    const gsg_world_program& given = world.options.programs[index];
    copies[index] = {copy_text(world, given.name), given.program,
                     given.capacity != 0 ? given.capacity : GSG_DEFAULT_INSTANCES,
                     copy_text(world, given.was)};
    world.programs[index] = given.program;
    Pool& pool = world.pools[index];
    pool.answer = answer_node;
    pool.exchange_shared = exchange_mirrors;
    pool.world = &world;
    pool.program = given.program;
    pool.index = index;
    pool.capacity = copies[index].capacity;
  }
  world.options.programs = copies.data();
}

gsg_status reserve_instances(World& world) {
  std::uint64_t total = 0;
  for (const Pool& pool : world.pools) {
    total += pool.capacity;
  }
  if (total > most_in_all || world.options.message_bytes > most_message_bytes) {
    return GSG_ERROR_RANGE;
  }
  for (Pool& pool : world.pools) {
    const std::size_t instance_bytes = pool.program->info.instance_bytes;
    pool.slot_bytes = static_cast<std::size_t>(schema::round_up(
        sizeof(Slot) + instance_bytes + pool.watch_count * sizeof(Watch), GSG_ALIGNMENT));
    pool.slots = static_cast<std::uint8_t*>(world.memory.allocate(pool.capacity, pool.slot_bytes));
    pool.spare = world.memory.reserve<std::uint8_t>(instance_bytes);
  }
  world.buckets = world.memory.take<Slot*>(std::bit_ceil(static_cast<std::size_t>(total)));
  world.roster = Roster(world.memory, static_cast<std::uint32_t>(total));
  world.mailbox = Mailbox(world.memory, world.options.message_bytes);
  return world.memory.has_failed() ? GSG_ERROR_MEMORY : GSG_OK;
}

}  // namespace

void FreeWorld::operator()(World* world) const {
  const gsg_allocator allocator = world->options.allocator;
  world->~World();
  allocator.release(allocator.user, world);
}

gsg_status build_world(const gsg_world_options& options, const gsg_report* report,
                       OwnedWorld& made) {
  if (const gsg_status status = check_programs({options.programs, options.program_count}, report);
      status != GSG_OK) {
    return status;
  }
  const gsg_world_options full = with_defaults(options);
  void* memory = full.allocator.allocate(full.allocator.user, sizeof(World));
  if (memory == nullptr) {
    return GSG_ERROR_MEMORY;
  }
  made.reset(new (memory) World(full));
  World& world = *made;
  add_pools(world);
  if (world.memory.has_failed()) {
    return GSG_ERROR_MEMORY;
  }
  const StandardFloatScope floats;
  // Both run before either refuses, so that the report hears all that is wrong.
  const gsg_status of_shared = gather_shared(world, report);
  const gsg_status of_forms = make_forms(world, report);
  if (of_shared != GSG_OK || of_forms != GSG_OK) {
    return of_shared != GSG_OK ? of_shared : of_forms;
  }
  return reserve_instances(world);
}

Pool* find_pool(const World& world, const char* name) {
  Pool* renamed = nullptr;
  for (Pool& pool : world.pools) {
    const char* was = world.options.programs[pool.index].was;
    if (std::strcmp(name_of(pool), name) == 0) {
      return &pool;
    }
    if (was != nullptr && std::strcmp(was, name) == 0) {
      renamed = &pool;
    }
  }
  return renamed;
}

}  // namespace gsg::vm::world

using namespace gsg::vm::world;

gsg_status gsg_world_create(const gsg_world_options* options, const gsg_report* report,
                            gsg_world** world) {
  *world = nullptr;
  OwnedWorld made;
  if (const gsg_status status = build_world(*options, report, made); status != GSG_OK) {
    return status;
  }
  const gsg_allocator& allocator = made->options.allocator;
  void* memory = allocator.allocate(allocator.user, sizeof(gsg_world));
  if (memory == nullptr) {
    return GSG_ERROR_MEMORY;
  }
  *world = new (memory) gsg_world{made.release()};
  (*world)->state->handle = *world;
  return GSG_OK;
}

void gsg_world_free(gsg_world* world) {
  if (world != nullptr) {
    const OwnedWorld state(world->state);
    state->options.allocator.release(state->options.allocator.user, world);
  }
}

gsg_world_info gsg_world_describe(const gsg_world* world) {
  const World& state = *world->state;
  return {.programs = state.options.programs,
          .program_count = state.options.program_count,
          .shared = {state.shared_ports.data(), state.shared_type.field_count},
          .time = state.clock,
          .count = state.roster.count(),
          .ticked = state.ticked,
          .waiting_bytes = state.mailbox.letters().size(),
          .allocated_bytes = sizeof(World) + state.memory.allocated_bytes()};
}

uint32_t gsg_world_find_program(const gsg_world* world, const char* name) {
  const Pool* pool = find_pool(*world->state, name);
  return pool != nullptr ? pool->index : GSG_NONE;
}
