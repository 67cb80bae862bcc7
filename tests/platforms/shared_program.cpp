// shared_program FOLDER: threads share each compiled graph in that folder, for ThreadSanitizer to
// watch. Two play their own instances while two more tick the blocks of one batch. Then two
// play worlds that have the same programs.

#include <future>

#include "tests/platforms/hive.hpp"
#include "tests/platforms/scenario.hpp"

using namespace gsg::platforms;

namespace {

gsg_status tick_on_two_threads(gsg_batch* batch, double dt) {
  auto rest = std::async(std::launch::async, gsg_batch_tick_range, batch, 1, GSG_BATCH_BLOCK,
                         crowd_size - GSG_BATCH_BLOCK, dt);
  const gsg_status first = gsg_batch_tick_range(batch, 0, 0, GSG_BATCH_BLOCK, dt);
  return first == GSG_OK ? rest.get() : first;
}

}  // namespace

int main(int argc, char** argv) {
  require(argc == 2, "the argument is the folder of compiled graphs");
  for (const char* name : {"/corners.gsgb", "/orbit.gsgb", "/swarm.gsgb"}) {
    const Program program(std::string(argv[1]) + name);
    auto first = std::async(std::launch::async, play_singly, std::cref(program));
    auto second = std::async(std::launch::async, play_singly, std::cref(program));
    const Hashes in_batch = play_in_batch(program, GSG_SIMD_BEST, tick_on_two_threads);
    require(first.get() == in_batch && second.get() == in_batch, "threads change nothing");
  }
  const Hive hive(argv[1]);
  auto other = std::async(std::launch::async, play_hive, std::cref(hive), false);
  const std::uint64_t hash = play_hive(hive, false);
  require(other.get() == hash, "threads change nothing in worlds");
}
