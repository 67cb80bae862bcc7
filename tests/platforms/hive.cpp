#include "tests/platforms/hive.hpp"

#include <array>
#include <vector>

#include "gsg/world.h"
#include "schema/format/format.hpp"

namespace gsg::platforms {
namespace {

constexpr std::uint32_t hive_frames = 1200;
constexpr std::uint32_t frames_between_pokes = 11;
constexpr std::uint32_t frames_between_saves = 97;

gsg_world* make_world(const Hive& hive, bool never_sleeps) {
  const std::array<gsg_world_program, 4> programs{{{"queen", hive.queen.get(), 1},
                                                   {"bee", hive.bee.get(), 32},
                                                   {"guard", hive.guard.get(), 1},
                                                   {"gauge", hive.gauge.get(), 1}}};
  const gsg_world_options options{.programs = programs.data(),
                                  .program_count = static_cast<std::uint32_t>(programs.size()),
                                  .seed = 0x123456789ABCDEF,
                                  .message_bytes = 1 << 16,
                                  .message_budget = 20,
                                  .never_sleeps = never_sleeps};
  gsg_world* world = nullptr;
  require_ok(gsg_world_create(&options, nullptr, &world));
  return world;
}

/// The budget is small, so that hashes and saves cover messages that wait.
void require_no_fault(gsg_status status) {
  require_ok(status == GSG_ERROR_STORM ? GSG_OK : status);
}

void poke(gsg_world* world, const Hive& hive, std::uint32_t frame) {
  const std::uint32_t push = gsg_find_port(gsg_world_describe(world).shared, "push");
  require_ok(
      gsg_world_set_shared(world, push, {GSG_FLOAT, GSG_FLOAT, &float_push(frame), sizeof(float)}));
  require_no_fault(
      gsg_world_broadcast(world, 0, gsg_find_event(hive.queen.get(), "poke"), nullptr, 0));
}

/// Goes through a snapshot and a save, and adds the save to the hash.
std::uint64_t save_and_load(gsg_world* world, std::uint64_t hash) {
  std::vector<std::uint8_t> bytes(1 << 18);
  std::size_t size = 0;
  require_ok(gsg_world_snapshot(world, bytes.data(), bytes.size(), &size));
  require_ok(gsg_world_restore(world, bytes.data(), size));
  require_ok(gsg_world_save(world, bytes.data(), bytes.size(), &size));
  require_ok(gsg_world_load(world, bytes.data(), size, nullptr));
  return schema::checksum(bytes.data(), size, hash);
}

}  // namespace

std::uint64_t play_hive(const Hive& hive, bool never_sleeps) {
  gsg_world* world = make_world(hive, never_sleeps);
  gsg_id queen = 0;
  require_ok(gsg_world_add(world, 0, 0, &queen));
  require_no_fault(gsg_world_start(world, queen, 0));
  std::uint64_t hash = schema::checksum_start;
  std::uint32_t storms = 0;
  for (std::uint32_t frame = 0; frame < hive_frames; ++frame) {
    if (frame % frames_between_pokes == 0) {
      poke(world, hive, frame);
    }
    require_no_fault(gsg_world_tick(world, length_of(frame)));
    const bool is_storm = gsg_world_describe(world).waiting_bytes != 0;
    storms += is_storm ? 1 : 0;
    if (is_storm || frame % frames_between_saves == 0) {
      hash = save_and_load(world, hash);
    }
    const std::uint64_t state = gsg_world_hash(world);
    hash = schema::checksum(reinterpret_cast<const std::uint8_t*>(&state), sizeof state, hash);
  }
  gsg_member late{};
  require(storms > 10 && gsg_world_next(world, 50, &late), "the hive has many storms and bees");
  gsg_world_free(world);
  return hash;
}

}  // namespace gsg::platforms
