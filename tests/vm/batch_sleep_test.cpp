// Blocks that fall asleep. Each instance is compared with a twin that runs alone.

#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <memory>
#include <random>

#include "gsg/batch.h"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

const char* const napping_graph = R"(
system: flow
variables: {nap: 1000.0, naps: 0, is_called: false, woke_at: {type: double}}
events: {poke: {}}
nodes:
  start:
    type: OnStart
    Output:
      type: While
      Condition: true
      Body: [{type: Wait, Duration: nap}, naps += 1, woke_at = time]
  listen: {type: OnStart, Output: [{type: WaitUntil, Condition: is_called}, naps += 100]}
  poked: {type: OnEvent, Event: poke, Output: woke_at = -time}
)";

class Twins {
 public:
  explicit Twins(const char* graph) : bytecode_(compile(graph)), owner_(bytecode_) {
    const gsg_batch_options options{.capacity = GSG_BATCH_BLOCK};
    gsg_batch* made = nullptr;
    EXPECT_EQ(gsg_batch_create(owner_.program(), &options, &made), GSG_OK);
    batch_.reset(made);
  }

  gsg_batch* batch() const { return batch_.get(); }
  std::uint32_t asleep() const { return gsg_batch_count_asleep(batch()); }
  const Game& alone(std::uint32_t index) const { return alone_.at(index); }

  void add(float nap = 1000) {
    std::uint32_t index = 0;
    gsg_batch_add(batch(), 0, &index);
    const Game& twin = alone_.emplace_back(bytecode_);
    gsg_set_float(twin.instance(), 0, nap);
    gsg_batch_set(batch(), 0, index, 1, GSG_FLOAT, &nap, 0);
    twin.start();
    gsg_batch_start(batch(), index, 0);
  }

  void tick(double dt, int times = 1) {
    for (int i = 0; i < times; ++i) {
      gsg_batch_tick(batch(), dt);
      for (const Game& twin : alone_) {
        twin.tick(dt);
      }
    }
  }

  void expect_alike() const {
    for (std::uint32_t index = 0; index < alone_.size(); ++index) {
      std::uint64_t hash = 0;
      gsg_batch_hash(batch(), index, &hash);
      ASSERT_EQ(hash, alone_[index].hash()) << "instance " << index;
    }
  }

 private:
  Bytes bytecode_;
  Game owner_;
  std::unique_ptr<gsg_batch, void (*)(gsg_batch*)> batch_{nullptr, gsg_batch_free};
  std::deque<Game> alone_;
};

void add_sleepers(Twins& twins) {
  for (int i = 0; i < 20; ++i) {
    twins.add();
  }
  twins.tick(8);
  twins.tick(0.01, 40);
}

TEST(SleepingBlock, KeepsEveryClockToTheBit) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> unit;
  Twins twins(napping_graph);
  for (int i = 0; i < 24; ++i) {
    twins.add(static_cast<float>(20 + 60 * unit(random)));
    twins.tick(unit(random));
  }
  int ticks_asleep = 0;
  constexpr int tick_count = 10'000;
  for (int tick = 0; tick < tick_count; ++tick) {
    // A random length is often exactly half way between two values of some clock.
    twins.tick(std::ldexp(std::floor(std::ldexp(unit(random), 44)), -50));
    ticks_asleep += twins.asleep() == 24 ? 1 : 0;
    if (tick % 1000 == 999) {
      twins.expect_alike();
    }
  }
  EXPECT_GT(ticks_asleep, tick_count / 2);
  EXPECT_GT(twins.alone(0).get_int("naps"), 0);
}

TEST(SleepingBlock, WakesForAWrite) {
  Twins twins(napping_graph);
  add_sleepers(twins);
  ASSERT_EQ(twins.asleep(), 20);
  const std::int32_t yes = 1;
  gsg_batch_set(twins.batch(), 2, 3, 1, GSG_BOOL, &yes, 0);
  gsg_set_bool(twins.alone(3).instance(), 2, true);
  twins.tick(0.01);
  EXPECT_EQ(twins.alone(3).get_int("naps"), 100);
  twins.expect_alike();
}

TEST(SleepingBlock, WakesForAnEvent) {
  Twins twins(napping_graph);
  add_sleepers(twins);
  ASSERT_EQ(twins.asleep(), 20);
  gsg_batch_send(twins.batch(), 3, 0, nullptr, 0);
  twins.alone(3).send("poke");
  twins.tick(0.01, 40);
  ASSERT_EQ(twins.asleep(), 20);
  gsg_batch_send_all(twins.batch(), 0, nullptr, 0);
  for (std::uint32_t index = 0; index < 20; ++index) {
    twins.alone(index).send("poke");
  }
  twins.expect_alike();
}

TEST(SleepingBlock, WakesForANewcomerAndForATickOfSomeOfIt) {
  Twins twins(napping_graph);
  add_sleepers(twins);
  twins.add();
  twins.tick(1);
  twins.tick(0.01, 40);
  ASSERT_EQ(twins.asleep(), 21);
  gsg_batch_tick_range(twins.batch(), 0, 5, 1, 0.01);
  twins.alone(5).tick(0.01);
  twins.expect_alike();
}

TEST(SleepingBlock, IsNotOneThatWatchesTheTime) {
  Twins twins(R"(
system: state_machine
variables: {nap: 0.0}
states: {Early: {transitions: [{to: Late, after: 9}]}, Late: {}}
)");
  add_sleepers(twins);
  EXPECT_EQ(twins.asleep(), 0);
  twins.tick(0.1, 40);
  EXPECT_EQ(twins.asleep(), 20);
  twins.expect_alike();
}

}  // namespace
}  // namespace gsg::vm_tests
