// The code that docs/embedding.md and docs/saving.md show.

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "gsg/batch.hpp"
#include "tests/embed/graph_text.hpp"

namespace {

struct EngineVector {
  float x, y, z;
};

}  // namespace

template <>
struct gsg::Traits<EngineVector> : gsg::Packed<EngineVector, GSG_VEC3> {};

namespace gsg::testing {
namespace {

constexpr const char* sentry = R"(
system:
  id: sentries
  extends: flow
  nodes:
    Height: {kind: query, inputs: {At: vec3}, outputs: {Result: float}}
    Fade: {kind: latent, inputs: {Seconds: float}, outputs: {Progress: float}, state_bytes: 4}
variables: {speed: 1.0, walked: 0.0, faded: 0.0}
events: {hit: {damage: int}}
nodes:
  begin: {type: OnStart, Output: rest}
  rest: {type: Wait, Duration: 1, Done: [walked += speed, rest.Start]}
  hurt:
    type: OnEvent
    Event: hit
    Retrigger: ignore
    Output:
      - {type: Fade, id: fade, Seconds: 'Height(vec3(0, hurt.damage, 0))'}
      - faded = fade.Progress
)";

Program load_sentry() {
  gsg::Host host;
  host.bind("Height", [](EngineVector at) { return at.y; });
  host.bind("Fade", [](gsg::Call& call, float seconds, gsg::Out<float> progress) {
    const bool begins = call.phase() == GSG_PHASE_START;
    const float elapsed = begins ? 0 : call.state<float>() + static_cast<float>(call.dt());
    call.set_state(elapsed);
    progress.set(elapsed / seconds);
    return elapsed < seconds ? gsg::running : gsg::done;
  });
  return *Program::load(compile_text(sentry), host);
}

constexpr Variable<float> walked("walked");

TEST(Recipe, Basics) {
  const Program program = load_sentry();
  std::string shown;
  const auto show = [&](const char* message) { shown += message; };
  const double dt = 2;

  const auto speed = *program.variable<float>("speed");
  const auto hit = *program.event<int>("hit");

  gsg::Instance guard(program, /*seed=*/7);
  guard.set(speed, 2.5F).check();
  guard.start().check();
  guard.send(hit, 2).check();
  if (const gsg::Status ticked = guard.tick(dt); !ticked) {
    show(ticked.message());
  }

  EXPECT_EQ(shown, "");
  EXPECT_EQ(*guard.get(walked), 5);
  EXPECT_EQ(*guard.get(Variable<float>("faded")), 1);
}

TEST(Recipe, Pooling) {
  const Program program = load_sentry();

  const std::size_t bytes = program.info().instance_bytes;
  std::vector<std::uint64_t> pool(100 * bytes / sizeof(std::uint64_t));
  const auto slot = [&](std::size_t i) { return &pool[i * bytes / sizeof(std::uint64_t)]; };

  gsg::InstanceView guard = *program.init(slot(42), bytes);
  guard.start().check();
  program.view(slot(42)).tick(1).check();

  EXPECT_EQ(*guard.get(walked), 1);
  ASSERT_TRUE(guard.stop() && guard.reset());
  EXPECT_EQ(*guard.get(walked), 0);
}

TEST(Recipe, Sleeping) {
  Instance guard(load_sentry());
  guard.start().check();
  const double dt = 0.125;
  double owed = 0;
  double sleep = 0;
  int ticks = 0;
  for (int frame = 0; frame < 80; ++frame) {
    owed += dt;
    if (owed >= sleep) {
      guard.tick(owed).check();
      owed = 0;
      sleep = guard.next_deadline() - guard.time();
    }
    ticks += owed == 0 ? 1 : 0;
  }
  EXPECT_EQ(*guard.get(walked), 10);
  EXPECT_EQ(ticks, 11);
}

TEST(Recipe, Rollback) {
  Instance guard(load_sentry());
  guard.start().check();
  const double dt = 0.5;
  const auto hit = Event<int>("hit");

  std::array<gsg::Bytes, 8> history;
  for (std::size_t frame = 0; frame < 20; ++frame) {
    guard.snapshot(history[frame % history.size()]).check();
    guard.tick(dt).check();
  }

  // A hit that belongs to frame 15 arrives late.
  guard.restore(history[15 % history.size()]).check();
  guard.send(hit, 1).check();
  for (std::size_t frame = 15; frame < 20; ++frame) {
    guard.snapshot(history[frame % history.size()]).check();
    guard.tick(dt).check();
  }

  Instance peer(guard.program());
  peer.start().check();
  for (int frame = 0; frame < 20; ++frame) {
    ASSERT_TRUE((frame != 15 || peer.send(hit, 1)) && peer.tick(dt));
  }
  EXPECT_EQ(guard.hash(), peer.hash());
}

TEST(Recipe, BatchOnThreads) {
  const Program program = load_sentry();
  const auto speed = *program.variable<float>("speed");
  const std::vector<float> speeds(512, 3);

  gsg_batch_options options{};
  options.capacity = 512;
  options.workers = 2;
  gsg::Batch crowd = *gsg::Batch::create(program, options);
  for (std::uint32_t seed = 0; seed < 512; ++seed) {
    crowd.add(seed).check();
  }
  crowd.set(speed, {0, 512}, speeds.data()).check();
  crowd.start_all().check();
  std::thread other([&] { crowd.tick(/*worker=*/1, {256, 256}, 1.0).check(); });
  crowd.tick(/*worker=*/0, {0, 256}, 1.0).check();
  other.join();

  ASSERT_TRUE(crowd.visit(300, [&](InstanceView guard) { return guard.tick(1); }));
  EXPECT_EQ(crowd.visit(3, [](InstanceView guard) { return guard.start(); }).code(),
            GSG_ERROR_STARTED);
  ASSERT_TRUE(crowd.send_all(Event<int>("hit"), 1) && crowd.tick(1));
  std::array<float, 2> distances{};
  ASSERT_TRUE(crowd.get(walked, {299, 2}, distances.data()));
  EXPECT_THAT(distances, ::testing::ElementsAre(6, 9));
  EXPECT_EQ(crowd.add().code(), GSG_ERROR_CAPACITY);
}

}  // namespace
}  // namespace gsg::testing
