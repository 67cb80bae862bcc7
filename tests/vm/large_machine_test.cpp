#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

TEST(LargeMachine, KeepsTimeInTheStatesThatShareTheSearchForTheirMoment) {
  constexpr int count = 600;
  std::string graph = "system: state_machine\nvariables: {n: 0}\nstates:\n";
  for (int i = 0; i < count; ++i) {
    graph += fmt::format("  s{}: {{transitions: [{{to: s{}, after: {}, do: n += 1}}]}}\n", i,
                         (i + 1) % count, i % 2 == 0 ? 0.11 : 0.09);
  }
  for (const bool optimise : {true, false}) {
    Game game(graph, optimise);
    game.start();
    // Counting from the end of each tick would take 7 ticks for two states, and not 6.
    for (int tick = 0; tick < 3 * count + 1; ++tick) {
      ASSERT_EQ(game.tick(1.0 / 30), GSG_OK);
    }
    EXPECT_EQ(game.get_int("n"), count);
  }
}

}  // namespace
}  // namespace gsg::vm_tests
