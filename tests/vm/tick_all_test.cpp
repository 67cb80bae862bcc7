// gsg_tick_all, which does the work of many calls.

#include <gtest/gtest.h>

#include <array>
#include <cfenv>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

constexpr const char* dividing_graph = R"(
system: flow
variables: {ticks: 0, divisor: 1, third: 1.0}
nodes:
  tick: {type: OnUpdate, Output: [ticks += 1 // divisor, third /= 3]}
)";

struct Enemy {
  double height = 0;
  gsg_instance brain;
};

TEST(TickAll, GoesOnPastErrorsAndGivesTheFirst) {
  const std::array<Game, 4> games{Game(dividing_graph), Game(dividing_graph), Game(dividing_graph),
                                  Game(dividing_graph)};
  std::vector<Enemy> enemies;
  enemies.reserve(games.size());
  for (const Game& game : games) {
    enemies.push_back({.brain = *game.instance()});
  }
  games[0].start();
  games[2].start();
  games[3].start();
  gsg_set_int(games[2].instance(), games[2].variable("divisor"), 0);
  const auto tick_from = [&](std::size_t first, double dt) {
    return gsg_tick_all(&enemies[first].brain, enemies.size() - first, sizeof(Enemy), dt);
  };
  EXPECT_EQ(tick_from(0, -1), GSG_ERROR_RANGE);
  EXPECT_EQ(tick_from(0, 1), GSG_ERROR_NOT_STARTED);
  EXPECT_EQ(tick_from(2, 1), GSG_ERROR_FAULT);
  EXPECT_EQ(tick_from(3, 1), GSG_OK);
  EXPECT_EQ(games[0].get_int("ticks"), 1);
  EXPECT_EQ(games[3].get_int("ticks"), 3);
  EXPECT_EQ(gsg_tick_all(nullptr, 0, 0, 1), GSG_OK);
}

TEST(TickAll, IsTickAfterALoadAndInAnyRoundingMode) {
  const Game alone(dividing_graph);
  const Game first(dividing_graph);
  const Game loaded(dividing_graph);
  alone.start();
  first.start();
  ASSERT_EQ(loaded.load(alone.save()), GSG_OK);
  alone.tick(0.1);
  const std::array instances{*first.instance(), *loaded.instance()};
  std::fesetround(FE_DOWNWARD);
  const gsg_status status = gsg_tick_all(instances.data(), instances.size(), 0, 0.1);
  const int rounding = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(status, GSG_OK);
  EXPECT_EQ(rounding, FE_DOWNWARD);
  EXPECT_EQ(first.hash(), alone.hash());
  EXPECT_EQ(loaded.hash(), alone.hash());
}

}  // namespace
}  // namespace gsg::vm_tests
