#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <cstdint>
#include <limits>
#include <vector>

#include "gsg/batch.h"
#include "tests/platforms/odd_modes.hpp"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

using platforms::current_mode;
using platforms::InOddMode;
using platforms::odd_modes;
using platforms::OddMode;

/// It rounds, makes subnormals, divides by zero, keeps time and calls the host in between.
constexpr const char* sensitive_graph = R"yaml(
system: {extends: flow, nodes: {Poke: {kind: action}}}
variables: {speed: 1.0e-30, sum: 0.1, zero: 0.0, ratio: 0.0, beats: 0}
events: {ping: {}}
nodes:
  friction:
    type: OnUpdate
    Output: [{type: Poke}, speed *= 0.9, sum += sin(sum) / 3 + 0.7, ratio = zero / zero]
  begin: {type: OnStart, Output: beat}
  beat: {type: Wait, Duration: 0.37, Done: [beats += 1, beat]}
  hear: {type: OnEvent, Event: ping, Output: sum /= 7}
)yaml";

/// The hash and the next deadline's bits, after each of many frames.
std::vector<std::uint64_t> play_sensitive(const Game& game) {
  std::vector<std::uint64_t> seen;
  EXPECT_EQ(game.start(), GSG_OK);
  for (int frame = 0; frame < 300; ++frame) {
    EXPECT_EQ(game.tick(0x1.1111111111111p-6), GSG_OK);
    EXPECT_EQ(game.send("ping"), GSG_OK);
    seen.push_back(game.hash());
    seen.push_back(__builtin_bit_cast(std::uint64_t, gsg_next_deadline(game.instance())));
  }
  return seen;
}

TEST(FloatMode, ChangesNoResultAndIsKeptForTheGame) {
  const Bytes bytecode = compile(sensitive_graph);
  const auto expected = play_sensitive(Game(bytecode));
  for (const OddMode& mode : odd_modes) {
    SCOPED_TRACE(mode.name);
    Game game(bytecode);
    const InOddMode in_mode(mode);
    const std::uint64_t games_mode = current_mode();
    int calls_in_games_mode = 0;
    game.on_call = [&](gsg_call*) {
      calls_in_games_mode += current_mode() == games_mode ? 1 : 0;
      return GSG_DONE;
    };
    EXPECT_EQ(play_sensitive(game), expected);
    EXPECT_EQ(calls_in_games_mode, 300);
    EXPECT_EQ(current_mode(), games_mode);
  }
}

TEST(FloatMode, ThatACallbackSetsChangesNoResult) {
  const Bytes bytecode = compile(sensitive_graph);
  const auto expected = play_sensitive(Game(bytecode));
  const std::uint64_t games_mode = current_mode();
  for (const OddMode& mode : odd_modes) {
    SCOPED_TRACE(mode.name);
    Game game(bytecode);
    game.on_call = [&](gsg_call*) {
      mode.enter();
      return GSG_DONE;
    };
    EXPECT_EQ(play_sensitive(game), expected);
    EXPECT_EQ(current_mode(), games_mode);
  }
}

TEST(FloatMode, IsTheGamesInEveryKindOfCallback) {
  const Bytes bytecode = compile(R"yaml(
system: state_machine
events: {ping: {}}
states:
  A: {enter: [{type: Log, Message: hi}, {type: SendEvent, Event: ping}]}
)yaml");
  static constexpr auto note = [](void* user) {
    static_cast<std::vector<int>*>(user)->push_back(std::fegetround());
  };
  std::vector<int> seen;
  gsg_host host{.user = &seen};
  host.on_log = [](const gsg_instance*, const char*, std::size_t, void* user) { note(user); };
  host.on_event = [](const gsg_instance*, std::uint32_t, void* user) { note(user); };
  host.on_enter = host.on_exit = host.on_event;
  gsg_program* program = nullptr;
  ASSERT_EQ(gsg_program_load(bytecode.data(), bytecode.size(), &host, nullptr, &program), GSG_OK);
  std::array<std::uint64_t, 512> memory{};
  gsg_instance instance{};
  ASSERT_EQ(gsg_init(&instance, program, memory.data(), sizeof memory, 0), GSG_OK);
  std::fesetround(FE_UPWARD);
  gsg_start(&instance, 0);
  gsg_stop(&instance);
  std::fesetround(FE_TONEAREST);
  gsg_program_free(program);
  EXPECT_GE(seen.size(), 4);
  EXPECT_EQ(seen, std::vector<int>(seen.size(), FE_UPWARD));
}

TEST(FloatMode, IsTheGamesInTheCallbacksOfABatch) {
  const Bytes bytecode = compile(sensitive_graph);
  Game alone(bytecode);
  ASSERT_EQ(alone.start(), GSG_OK);
  ASSERT_EQ(alone.tick(0.1), GSG_OK);
  for (const gsg_simd simd : {GSG_SIMD_BEST, GSG_SIMD_NONE}) {
    Game game(bytecode);
    int calls_in_games_mode = 0;
    game.on_call = [&](gsg_call*) {
      calls_in_games_mode += std::fegetround() == FE_UPWARD ? 1 : 0;
      std::fesetround(FE_DOWNWARD);
      return GSG_DONE;
    };
    const gsg_batch_options options{.capacity = 64, .simd = simd};
    gsg_batch* batch = nullptr;
    ASSERT_EQ(gsg_batch_create(game.program(), &options, &batch), GSG_OK);
    while (gsg_batch_add(batch, 0, nullptr) == GSG_OK) {
    }
    gsg_batch_start_all(batch, 0);
    std::fesetround(FE_UPWARD);
    gsg_batch_tick(batch, 0.1);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetround(FE_TONEAREST);
    std::uint64_t hash = 0;
    gsg_batch_hash(batch, 63, &hash);
    gsg_batch_free(batch);
    EXPECT_EQ(hash, alone.hash());
    EXPECT_EQ(calls_in_games_mode, 64);
  }
}

TEST(FloatMode, DoesNotHideANegativeSubnormalDt) {
  const Game game(sensitive_graph);
  ASSERT_EQ(game.start(), GSG_OK);
  constexpr double dt = -std::numeric_limits<double>::denorm_min();
  for (const OddMode& mode : odd_modes) {
    const InOddMode in_mode(mode);
    EXPECT_EQ(game.tick(dt), GSG_ERROR_RANGE) << mode.name;
  }
}

TEST(FloatMode, ChangesNoBytecode) {
  const char* graph = R"yaml(
system: flow
variables: {tenth: 0.1, tiny: 1.0e-40, folded: 0.0}
nodes:
  begin: {type: OnStart, Output: ["folded = 1.0 / 3 + exp(0.7)", "tiny = 1.0e-30 * 1.0e-10", "tenth = 1 / 0.0"]}
)yaml";
  const Bytes expected = compile(graph);
  for (const OddMode& mode : odd_modes) {
    const InOddMode in_mode(mode);
    const std::uint64_t editors_mode = current_mode();
    EXPECT_EQ(compile(graph), expected) << mode.name;
    EXPECT_EQ(current_mode(), editors_mode) << mode.name;
  }
}

TEST(Version, IsSupportedWhateverItsPatch) {
  EXPECT_EQ(gsg_version(), GSG_VERSION_NUMBER);
  EXPECT_TRUE(gsg_supports_version(GSG_VERSION_NUMBER));
  EXPECT_TRUE(gsg_supports_version(GSG_VERSION_NUMBER + 1));
  EXPECT_FALSE(gsg_supports_version(GSG_VERSION_NUMBER + 1000));
  EXPECT_FALSE(gsg_supports_version(GSG_VERSION_NUMBER - 1000));
  EXPECT_FALSE(gsg_supports_version(GSG_VERSION_NUMBER + 1000000));
}

}  // namespace
}  // namespace gsg::vm_tests
