// Joining, measuring and searching take different ways for different lengths, and near the
// capacity.

#include <gtest/gtest.h>

#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

constexpr std::size_t joined_capacity = 60;

constexpr const char* joining_graph = R"(
system: flow
variables:
  piece: {type: string, capacity: 60}
  line: {type: string, capacity: 60}
  whole: 907
  real: 2.25
  size: 0
  at: 0
events: {join: {}}
nodes:
  join:
    type: OnEvent
    Output:
      - line = piece
      - line += string(whole)
      - line += string(-whole)
      - line += string(real)
      - line += piece
      - size = length(line)
      - at = index_of(line, '-')
)";

TEST(JoinedText, IsRightAtEveryLengthOrFaults) {
  const Bytes bytecode = compile(joining_graph);
  for (const std::string last : {"z", "é", "語"}) {
    for (int letters = 1; letters < 32; ++letters) {
      const std::string piece = std::string("abcdefghijklmnopqrstuvwxyzABCDEF", letters - 1) + last;
      const std::string expected = std::string(piece).append("907-9072.25").append(piece);
      SCOPED_TRACE(expected);
      const Game game(bytecode);
      game.start();
      gsg_set(game.instance(), game.variable("piece"), string_value(piece.c_str()));
      if (expected.size() > joined_capacity) {
        EXPECT_EQ(game.send("join"), GSG_ERROR_FAULT);
        EXPECT_EQ(gsg_get_fault(game.instance()).reason, GSG_FAULT_CAPACITY);
        continue;
      }
      ASSERT_EQ(game.send("join"), GSG_OK);
      gsg_value line{};
      gsg_get(game.instance(), game.variable("line"), &line);
      EXPECT_EQ(text_of(line), expected);
      EXPECT_EQ(game.get_int("size"), 2 * letters + 11);
      EXPECT_EQ(game.get_int("at"), letters + 3);
    }
  }
}

}  // namespace
}  // namespace gsg::vm_tests
