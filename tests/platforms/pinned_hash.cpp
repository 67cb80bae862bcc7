// pinned_hash FOLDER: plays the scenarios on the compiled graphs in that folder, and checks their
// hashes, in each floating-point mode, interpreted and as native code.

#include <cinttypes>
#include <cstdio>
#include <string>
#include <utility>

#include "schema/format/format.hpp"
#include "tests/platforms/hive.hpp"
#include "tests/platforms/odd_modes.hpp"
#include "tests/platforms/scenario.hpp"

using namespace gsg;
using namespace gsg::platforms;

extern "C" const gsg_native corners_native, orbit_native, swarm_native, queen_native;

namespace {

/// If either has to change, so do the replays and the hashes that games have stored.
constexpr std::uint64_t pinned = 0x8812B0249FFB4D35;
constexpr std::uint64_t pinned_for_world = 0xC064CA86B64C0989;

std::uint64_t play_all(const std::string& folder, bool is_native) {
  std::uint64_t hash = schema::checksum_start;
  for (const auto& [name, native] :
       {std::pair("/corners.gsgb", &corners_native), std::pair("/orbit.gsgb", &orbit_native),
        std::pair("/swarm.gsgb", &swarm_native)}) {
    const Program program(folder + name, is_native ? native : nullptr);
    const Hashes singly = play_singly(program);
    require(play_in_batch(program, GSG_SIMD_BEST) == singly, "the best SIMD changes nothing");
    require(play_in_batch(program, GSG_SIMD_BASELINE) == singly, "baseline SIMD changes nothing");
    hash = schema::checksum(reinterpret_cast<const std::uint8_t*>(singly.data()),
                            singly.size() * sizeof hash, hash);
  }
  return hash;
}

void check_hashes(const std::string& folder, bool is_native) {
  const std::uint64_t hash = play_all(folder, is_native);
  const Hive hive(folder, is_native ? &queen_native : nullptr);
  const std::uint64_t hash_of_world = play_hive(hive, false);
  std::printf("0x%016" PRIX64 " 0x%016" PRIX64 "%s", hash, hash_of_world,
              is_native ? "\n" : ", and natively ");
  require(hash == pinned, "the hash is the pinned one");
  require(play_hive(hive, true) == hash_of_world, "sleep changes nothing");
  require(hash_of_world == pinned_for_world, "the world's hash is the pinned one");
  for (const OddMode& mode : odd_modes) {
    const InOddMode in_mode(mode);
    const std::uint64_t games_mode = current_mode();
    require(play_all(folder, is_native) == pinned && current_mode() == games_mode, mode.name);
    require(play_hive(hive, false) == pinned_for_world && current_mode() == games_mode, mode.name);
  }
}

}  // namespace

int main(int argc, char** argv) {
  require(argc == 2, "the argument is the folder of compiled graphs");
  check_hashes(argv[1], false);
  check_hashes(argv[1], true);
}
