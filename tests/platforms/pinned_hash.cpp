// pinned_hash FOLDER: plays the scenario on the compiled graphs in that folder, and checks its
// hash.

#include <cinttypes>
#include <cstdio>

#include "schema/format.hpp"
#include "tests/platforms/scenario.hpp"

using namespace gsg;
using namespace gsg::platforms;

namespace {

/// If this has to change, so do the replays and the hashes that games have stored.
constexpr std::uint64_t pinned = 0x4A7EEDF2F3A3FE32;

}  // namespace

int main(int argc, char** argv) {
  require(argc == 2, "the argument is the folder of compiled graphs");
  std::uint64_t hash = schema::checksum_start;
  for (const char* name : {"/corners.gsgb", "/orbit.gsgb", "/swarm.gsgb"}) {
    const Program program(std::string(argv[1]) + name);
    const Hashes singly = play_singly(program);
    require(play_in_batch(program, GSG_SIMD_BEST) == singly, "the best SIMD changes nothing");
    require(play_in_batch(program, GSG_SIMD_BASELINE) == singly, "baseline SIMD changes nothing");
    hash = schema::checksum(reinterpret_cast<const std::uint8_t*>(singly.data()),
                            singly.size() * sizeof hash, hash);
  }
  std::printf("0x%016" PRIX64 "\n", hash);
  require(hash == pinned, "the hash is the pinned one");
}
