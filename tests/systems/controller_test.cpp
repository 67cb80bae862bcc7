#include <gmock/gmock.h>

#include <sstream>
#include <string>

#include "examples/controller/game.hpp"
#include "tests/harness/workspace.hpp"
#include "tests/systems/programs.hpp"

namespace gsg::testing {
namespace {

Result<arena::World> replay_text(const std::string& text) {
  static const Program program =
      load_graph(in_repository("examples/controller/controller.yaml"), arena::make_host());
  std::istringstream recording(text);
  return arena::replay(program, recording);
}

TEST(Controller, CrossesThePitAndLandsThreeBlows) {
  const arena::World world = *replay_text(read_text(in_repository("examples/controller/duel.txt")));
  // Two seconds at 5 m/s, less what starting and stopping change, less the knock back.
  EXPECT_NEAR(world.position.x, 9.8, 0.05);
  EXPECT_EQ(world.position.y, 0);
  EXPECT_NEAR(world.position.z, -0.07, 0.02);
  EXPECT_NEAR(world.heading, 48, 2);
  EXPECT_EQ(world.enemy_health, 100 - 10 - 15 - 30);
  EXPECT_THAT(world.clips, ::testing::ElementsAre("idle", "run", "jump", "fall", "idle", "run",
                                                  "idle", "slash", "backhand", "smash", "stagger"));
}

TEST(Controller, FallsIntoThePitWhenTheJumpIsTooLate) {
  const arena::World world = *replay_text("0 stick 1 0\n62 jump\n200 end\n");
  EXPECT_EQ(world.position.x, 7);
  EXPECT_EQ(world.position.y, -3);
}

TEST(Controller, NamesTheLineThatItCannotRead) {
  EXPECT_THAT(replay_text("\n5 dance\n").message(), ::testing::StartsWith("line 2: write a frame"));
}

}  // namespace
}  // namespace gsg::testing
