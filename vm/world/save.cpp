// A world's durable save, which docs/formats.md describes byte by byte.

#include "vm/save/records.hpp"
#include "vm/world/build.hpp"
#include "vm/world/members.hpp"
#include "vm/world/migrate.hpp"
#include "vm/world/notes.hpp"

namespace gsg::vm::world {
namespace {

using save::ByteReader;

/// "GSGW", as a little-endian number.
constexpr std::uint32_t identifier = 0x57475347;
constexpr std::uint32_t version = 1;

static_assert(sizeof(Moment) == 24, "it is written as it is, so it must have no padding");

void add_instance(save::ByteWriter& out, const World& world, Slot& slot) {
  out.add(slot.id);
  out.add(slot.tag);
  out.add_text(name_of(slot.pool()));
  out.add_block([&] {
    const gsg_instance instance = instance_of(world, slot);
    const std::span<std::uint8_t> room = out.room();
    std::size_t size = 0;
    gsg_save(&instance, room.data(), room.size(), &size);
    out.add_room(size);
  });
}

struct SavedInstance {
  gsg_id id;
  std::uint64_t tag;
  const char* program;
  Bytes save;
};

/// Reads a save whose envelope is right.
class Loader {
 public:
  Loader(World& world, Bytes body, const gsg_report* report)
      : world_(world), report_(report), notes_(report) {
    ByteReader in(body, is_damaged_);
    in.bytes(sizeof identifier + sizeof version);
    moment_ = in.read<Moment>();
    shared_ = in.block().rest();
    letters_ = in.block().rest();
    instances_ = in.rest();
  }

  gsg_status load() {
    if (is_damaged_ || !is_valid(moment_) || !are_resting_letters(letters_)) {
      return GSG_ERROR_DAMAGED;
    }
    gsg_status status = survey();
    if (status == GSG_OK) {
      status = convert_shared(world_, shared_, nullptr, report_);
    }
    if (status != GSG_OK) {
      return status;
    }
    return needs_migration_ ? load_or_go_back() : try_and_load();
  }

 private:
  /// Calls `use` with each instance and its pool, which may be null.
  template <typename Use>
  void for_each_instance(Use use) {
    Pool* pool = nullptr;
    for (ByteReader in(instances_, is_damaged_); !in.at_end() && !is_damaged_;) {
      const SavedInstance saved{in.read<gsg_id>(), in.read<std::uint64_t>(), in.text(),
                                in.block().rest()};
      if (pool == nullptr || std::strcmp(name_of(*pool), saved.program) != 0) {
        pool = find_pool(world_, saved.program);
      }
      use(saved, pool);
    }
  }

  /// Checks that each instance has a program, and room.
  gsg_status survey() {
    gsg_status status = letters_.size() > world_.mailbox.capacity() ? GSG_ERROR_FULL : GSG_OK;
    for (Pool& pool : world_.pools) {
      pool.count_on_trial = 0;
    }
    gsg_id last_id = 0;
    for_each_instance([&](const SavedInstance& saved, Pool* pool) {
      is_damaged_ |= saved.id <= last_id || saved.id >= moment_.next_id;
      last_id = saved.id;
      if (pool == nullptr) {
        status = GSG_ERROR_INCOMPATIBLE;
        report_missing_program(notes_.about("programs"), saved.program);
        return;
      }
      if (pool->count_on_trial++ == pool->capacity) {
        status = status == GSG_OK ? GSG_ERROR_FULL : status;
        report_too_many(report_, *pool);
      }
      needs_migration_ |=
          save::Records(saved.save).provenance().program != pool->program->layout_hash;
    });
    return is_damaged_ ? GSG_ERROR_DAMAGED : status;
  }

  /// Goes on past a refusal, so that the report hears of them all.
  template <typename MakeInstance>
  gsg_status load_instances(bool is_reported, MakeInstance make_instance) {
    gsg_status first_error = GSG_OK;
    for_each_instance([&](const SavedInstance& saved, Pool* pool) {
      const gsg_instance instance = make_instance(saved, *pool);
      const gsg_status status = gsg_load_save(&instance, saved.save.data(), saved.save.size(),
                                              is_reported ? notes_.about(name_of(*pool)) : nullptr);
      first_error = first_error == GSG_OK ? status : first_error;
    });
    return first_error == GSG_ERROR_FORMAT ? GSG_ERROR_DAMAGED : first_error;
  }

  gsg_status replace_all(bool is_reported) {
    start_afresh(world_, moment_, letters_);
    convert_shared(world_, shared_, world_.shared_values, nullptr);
    return load_instances(is_reported, [&](const SavedInstance& saved, Pool& pool) {
      return put_back(world_, pool, saved.id, saved.tag);
    });
  }

  /// A save of these very programs needs no memory, and what has loaded once will load again.
  gsg_status try_and_load() {
    const gsg_status status =
        load_instances(true, [](const SavedInstance&, const Pool& pool) { return spare_of(pool); });
    return status == GSG_OK ? replace_all(false) : status;
  }

  /// A migration is slow, and can run out of memory at any instance. So it is made only once, with
  /// a snapshot to go back to.
  gsg_status load_or_go_back() {
    std::size_t size = 0;
    gsg_world_snapshot(world_.handle, nullptr, 0, &size);
    save::Workspace borrowed(world_.options.allocator);
    auto* snapshot = borrowed.reserve<std::uint8_t>(size);
    if (gsg_world_snapshot(world_.handle, snapshot, size, &size) != GSG_OK) {
      return GSG_ERROR_MEMORY;
    }
    const gsg_status status = replace_all(true);
    if (status != GSG_OK) {
      gsg_world_restore(world_.handle, snapshot, size);
    }
    return status;
  }

  World& world_;
  const gsg_report* report_;
  NoteFilter notes_;
  bool is_damaged_ = false;
  bool needs_migration_ = false;
  Moment moment_{};
  Bytes shared_;
  Bytes letters_;
  Bytes instances_;
};

}  // namespace
}  // namespace gsg::vm::world

using namespace gsg::vm;
using namespace gsg::vm::world;

gsg_status gsg_world_save(const gsg_world* world, void* buffer, size_t capacity, size_t* size) {
  const World& state = *world->state;
  if (state.is_busy) {
    return GSG_ERROR_BUSY;
  }
  const StandardFloatScope floats;
  const Bytes letters = state.mailbox.letters();
  save::ByteWriter out(buffer, capacity);
  out.add(identifier);
  out.add(version);
  out.add(moment_of(state));
  out.add_block([&] { add_shared(out, state); });
  out.add_block([&] { out.add_bytes(letters.data(), letters.size()); });
  state.roster.for_each([&](Slot& slot) { add_instance(out, state, slot); });
  out.add_checksum();
  *size = out.size();
  return out.has_room() ? GSG_OK : GSG_ERROR_CAPACITY;
}

gsg_status gsg_world_load(gsg_world* world, const void* save, size_t size,
                          const gsg_report* report) {
  if (world->state->is_busy) {
    return GSG_ERROR_BUSY;
  }
  const auto* bytes = static_cast<const std::uint8_t*>(save);
  const gsg_status status = gsg::vm::save::check_envelope(bytes, size, identifier, version);
  if (status != GSG_OK) {
    return status;
  }
  const StandardFloatScope floats;
  return Loader(*world->state, {bytes, size - gsg::schema::checksum_bytes}, report).load();
}
