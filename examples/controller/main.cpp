// Plays recorded input through the controller, and says where that leaves the hero.
// Usage: controller controller.gsgb duel.txt

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "game.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("Usage: controller controller.gsgb duel.txt\n", stderr);
    return EXIT_FAILURE;
  }
  const gsg::Result<gsg::Program> program = gsg::Program::load_file(argv[1], arena::make_host());
  if (!program) {
    std::fprintf(stderr, "%s\n", program.message());
    return EXIT_FAILURE;
  }
  std::ifstream recording(argv[2]);
  if (!recording) {
    std::fprintf(stderr, "Can't read %s\n", argv[2]);
    return EXIT_FAILURE;
  }
  const gsg::Result<arena::World> world = arena::replay(*program, recording);
  if (!world) {
    std::fprintf(stderr, "%s: %s\n", argv[2], world.message());
    return EXIT_FAILURE;
  }
  std::printf("Played");
  for (const std::string& clip : world->clips) {
    std::printf(" %s", clip.c_str());
  }
  std::printf("\nThe hero is at %.2f, %.2f, %.2f, facing %.0f degrees; the enemy has %d health\n",
              world->position.x, world->position.y, world->position.z, world->heading,
              world->enemy_health);
}
