// Worlds from C++, with a generated header and the graphs that the build finds under `creates`.

#include "gsg/world.hpp"

#include <gmock/gmock.h>

#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "den.gsg.hpp"
#include "tests/embed/graph_text.hpp"

namespace gsg::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Den : public ::testing::Test {
 protected:
  Den() {
    host_.bind("Howl", [this](Call& call) {
      howls_[id_of(call.instance())] = call.ticket();
      return waiting;
    });
    programs_.push_back({"den", *den_graph::load_file(GSG_BYTECODE_DIR "/den.gsgb", host_)});
    load_created(programs_, GSG_BYTECODE_DIR, host_).check();
  }

  World begin(const WorldOptions& options = {}) {
    World world = *World::create(programs_, options);
    world.start(*world.add("den")).check();
    return world;
  }

  Host host_;
  WorldPrograms programs_;
  std::map<gsg_id, Ticket> howls_;
};

TEST_F(Den, HasWhatItCreatesAndWhatThoseDo) {
  World world = begin();
  EXPECT_TRUE(world.visit(3, [&](InstanceView wolf) { return wolf.resume(howls_.at(3)); }));
  std::vector<std::string> members;
  world.for_each([&](const Member& member) {
    members.push_back(std::string(member.program) + ' ' +
                      std::to_string(*member.instance.get(den_graph::variables::hp)));
  });
  EXPECT_THAT(members, ElementsAre("den 10", "pack/wolf 10", "pack/wolf 3", "pack/pup 10"));
}

TEST_F(Den, SendsSetsAndSharesTypedValues) {
  std::vector<gsg_id> removed;
  WorldOptions options;
  options.on_remove = [&](const Member& member) { removed.push_back(member.id); };
  World world = begin(options);
  EXPECT_TRUE(world.set(1, den_graph::variables::hp, 2));
  EXPECT_TRUE(world.broadcast(den_graph::events::rally, Handle{1}));
  EXPECT_EQ(*world.get(2, den_graph::variables::hp), 12);
  EXPECT_TRUE(world.send(2, den_graph::events::hit, 1));
  EXPECT_THAT(removed, ElementsAre(2));
  EXPECT_EQ(world.get(2, den_graph::variables::hp).code(), GSG_ERROR_GONE);
  EXPECT_EQ(*world.get(den_graph::shared::kills), 1);
  EXPECT_EQ(*world.get(den_graph::shared::temper), den_graph::enums::Temper::angry);
  EXPECT_TRUE(world.set(*world.shared<int>("kills"), 7));
  EXPECT_EQ(*world.get(den_graph::shared::kills), 7);
  EXPECT_THAT(world.shared<float>("kills").message(), HasSubstr("shared variable 'kills' is int"));
}

TEST_F(Den, SaysWhatWentWrong) {
  World world = begin();
  EXPECT_THAT(world.send(2, den_graph::events::hit, 0).message(),
              HasSubstr("instance 2 of 'pack/wolf' faulted in 'hit'"));
  EXPECT_THAT(world.add("bear").message(), HasSubstr("the world has no program 'bear'"));
  EXPECT_THAT(World::create({programs_.front()}).message(),
              HasSubstr("den: pack/wolf: it creates"));

  Instance alone(*Program::load(compile_text("system: flow")));
  EXPECT_THAT(alone.move_to(programs_.front().program).message(),
              HasSubstr("only runs in a world"));
}

TEST_F(Den, TheHeaderChecksSharedVariablesAtLoad) {
  const Result<Program> edited = den_graph::load(compile_text(R"(
system:
  extends: flow
  types: {Temper: {enum: [angry, calm]}}
  shared: {kills: 0.5, temper: {type: Temper}}
variables: {hp: 10}
events: {hit: {amount: int}, rally: {by: instance}}
)"));
  EXPECT_EQ(edited.code(), GSG_ERROR_HEADER);
  EXPECT_THAT(edited.message(), HasSubstr("shared variable kills: the header has 'int'"));
  EXPECT_THAT(edited.message(), HasSubstr("shared variable names: the program has none"));
  EXPECT_THAT(edited.message(), HasSubstr("enum Temper: the header has 'calm, angry'"));
}

TEST_F(Den, GoesBackAndTakesNewPrograms) {
  World world = begin();
  Bytes snapshot(1'000'000);
  EXPECT_TRUE(world.snapshot(snapshot));
  const Bytes save = *world.save();
  const std::uint64_t hash = world.hash();
  EXPECT_TRUE(world.stop(2));
  EXPECT_TRUE(world.restore(snapshot));
  EXPECT_EQ(world.hash(), hash);
  EXPECT_TRUE(world.tick(1));
  EXPECT_TRUE(world.load(save));
  EXPECT_EQ(world.hash(), hash);

  const Bytes weather = compile_text("system: {extends: flow, shared: {rain: 0.5}}");
  EXPECT_TRUE(world.reload({{"weather", *Program::load(weather)}}));
  EXPECT_EQ(world.member(*world.add("weather"))->program, "weather");
  EXPECT_EQ(*world.get(*world.shared<float>("rain")), 0.5F);
  EXPECT_EQ(world.count("pack/wolf"), 2);
}

TEST_F(Den, RunsAsTheManualShows) {
  const std::string folder = GSG_BYTECODE_DIR;
  const gsg::Host& host = host_;
  const double dt = 0.1;
  std::set<gsg_id> bodies{2, 3};

  gsg::WorldPrograms programs{{"den", *den_graph::load_file(folder + "/den.gsgb", host)}};
  gsg::load_created(programs, folder, host).check();

  gsg::WorldOptions options;
  options.on_remove = [&](const gsg::Member& member) { bodies.erase(member.id); };
  gsg::World world = *gsg::World::create(programs, options);
  world.start(*world.add("den")).check();

  world.broadcast(den_graph::events::hit, 4).check();
  if (const gsg::Status ticked = world.tick(dt); !ticked) {
    std::puts(ticked.message());
  }
  const int kills = *world.get(den_graph::shared::kills);
  EXPECT_EQ(kills, 1);
  EXPECT_THAT(bodies, ElementsAre(2));
}

}  // namespace
}  // namespace gsg::testing
