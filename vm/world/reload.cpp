// Other versions of a world's programs: moving to them, and checking that saves could.

#include <algorithm>

#include "vm/world/build.hpp"
#include "vm/world/members.hpp"
#include "vm/world/migrate.hpp"
#include "vm/world/notes.hpp"

namespace gsg::vm::world {
namespace {

/// The world's programs, with those that are given in place of their namesakes or after them.
std::span<gsg_world_program> merge_programs(const World& world,
                                            std::span<const gsg_world_program> given,
                                            save::Workspace& borrowed) {
  std::size_t count = world.pools.size();
  const std::span<gsg_world_program> merged =
      borrowed.take<gsg_world_program>(count + given.size());
  if (merged.empty()) {
    return merged;
  }
  std::copy_n(world.options.programs, count, merged.begin());
  for (const gsg_world_program& program : given) {
    const Pool* pool = program.name != nullptr ? find_pool(world, program.name) : nullptr;
    if (pool == nullptr) {
      merged[count++] = program;
      continue;
    }
    gsg_world_program& replaced = merged[pool->index];
    replaced.program = program.program;
    replaced.capacity = program.capacity != 0 ? program.capacity : replaced.capacity;
    replaced.was = program.was != nullptr ? program.was : replaced.was;
  }
  return merged.first(count);
}

/// Moves all that one world holds into another, which is empty. The first does not change.
class Mover {
 public:
  Mover(const World& older, World& newer, const gsg_report* report)
      : older_(older),
        newer_(newer),
        report_(report),
        notes_(report),
        borrowed_(older.options.allocator) {}

  gsg_status run() {
    for (const Pool& pool : older_.pools) {
      if (pool.count > newer_.pools[pool.index].capacity) {
        report_too_many(report_, newer_.pools[pool.index]);
        return GSG_ERROR_FULL;
      }
    }
    start_afresh(newer_, moment_of(older_), older_.mailbox.letters());
    gsg_status first_error = move_shared();
    older_.roster.for_each([&](Slot& slot) {
      const gsg_status status = move_instance(slot);
      first_error = first_error == GSG_OK ? status : first_error;
    });
    return first_error;
  }

 private:
  /// False if there is no memory. It grows by doubling, so that it is seldom replaced.
  bool make_room(std::size_t size) {
    if (size > buffer_.size()) {
      buffer_ = borrowed_.take<std::uint8_t>(2 * size);
    }
    return !borrowed_.has_failed();
  }

  gsg_status move_shared() {
    save::ByteWriter measured(nullptr, 0);
    add_shared(measured, older_);
    if (!make_room(measured.size())) {
      return GSG_ERROR_MEMORY;
    }
    save::ByteWriter out(buffer_.data(), buffer_.size());
    add_shared(out, older_);
    return convert_shared(newer_, buffer_.first(out.size()), newer_.shared_values, report_);
  }

  gsg_status move_instance(Slot& slot) {
    Pool& pool = newer_.pools[slot.pool().index];
    const gsg_instance from = instance_of(older_, slot);
    const gsg_instance to = put_back(newer_, pool, slot.id, slot.tag);
    if (to.program == from.program) {
      std::memcpy(to.memory, from.memory, to.program->info.instance_bytes);
      return GSG_OK;
    }
    std::size_t size = 0;
    while (gsg_save(&from, buffer_.data(), buffer_.size(), &size) != GSG_OK) {
      if (!make_room(size)) {
        return GSG_ERROR_MEMORY;
      }
    }
    return gsg_load_save(&to, buffer_.data(), size, notes_.about(name_of(pool)));
  }

  const World& older_;
  World& newer_;
  const gsg_report* report_;
  NoteFilter notes_;
  save::Workspace borrowed_;
  std::span<std::uint8_t> buffer_;
};

}  // namespace
}  // namespace gsg::vm::world

using namespace gsg::vm;
using namespace gsg::vm::world;

gsg_status gsg_world_reload(gsg_world* world, const gsg_world_program* programs, uint32_t count,
                            const gsg_report* report) {
  const World& older = *world->state;
  if (older.is_busy) {
    return GSG_ERROR_BUSY;
  }
  const StandardFloatScope floats;
  // The older world's own allocator goes with it, before this memory does.
  gsg_world_options options = older.options;
  save::Workspace borrowed(options.allocator);
  const std::span<gsg_world_program> merged = merge_programs(older, {programs, count}, borrowed);
  if (borrowed.has_failed()) {
    return GSG_ERROR_MEMORY;
  }
  options.programs = merged.data();
  options.program_count = static_cast<std::uint32_t>(merged.size());
  OwnedWorld newer;
  gsg_status status = build_world(options, report, newer);
  if (status == GSG_OK) {
    status = Mover(older, *newer, report).run();
  }
  if (status == GSG_OK) {
    const OwnedWorld replaced(world->state);
    world->state = newer.release();
    world->state->handle = world;
  }
  return status;
}

gsg_status gsg_world_check_compatible(const gsg_world* older, const gsg_world* newer,
                                      const gsg_report* report) {
  NoteFilter notes(report);
  bool fits = shared_always_convert(*older->state, *newer->state, report);
  for (const Pool& pool : older->state->pools) {
    const Pool* successor = find_pool(*newer->state, name_of(pool));
    if (successor == nullptr) {
      fits = false;
      report_missing_program(notes.about("programs"), name_of(pool));
      continue;
    }
    const gsg_status status =
        gsg_check_compatible(pool.program, successor->program, notes.about(name_of(pool)));
    if (status != GSG_OK && status != GSG_ERROR_INCOMPATIBLE) {
      return status;
    }
    fits = fits && status == GSG_OK;
  }
  return fits ? GSG_OK : GSG_ERROR_INCOMPATIBLE;
}
