// What goes wrong in a world has a name, and loses nothing.

#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/world/camp.hpp"

namespace gsg::world_tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

gsg_fault_reason fault_of(const Stage& stage, gsg_id id) {
  const gsg_instance instance = stage.member(id).instance;
  return gsg_get_fault(&instance).reason;
}

TEST(WorldLimits, AFullWorldFaultsTheMakerAndKeepsWhatItMade) {
  Stage stage(camp(), {}, 1);
  const gsg_id level = stage.add("level");
  EXPECT_EQ(gsg_world_start(stage.world, level, 0), GSG_ERROR_FAULT);
  EXPECT_EQ(fault_of(stage, level), GSG_FAULT_WORLD_FULL);
  EXPECT_THAT(
      stage.problem(),
      HasSubstr("instance 1 of 'level' faulted in 'second' at level.yaml:9: the world is full"));
  EXPECT_THAT(stage.heard(), ElementsAre("2 wakes with 5"));
  gsg_id another = 0;
  EXPECT_EQ(gsg_world_add(stage.world, 1, 0, &another), GSG_ERROR_FULL);

  EXPECT_EQ(stage.recover(level), GSG_OK);
  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_EQ(stage.shared_int("kills"), 1);
}

TEST(WorldLimits, AStaleReferenceNeverMeansAnother) {
  Stage stage(camp(), {}, 1);
  const gsg_id gone = stage.start("wolf");
  EXPECT_EQ(gsg_world_stop(stage.world, gone), GSG_OK);
  EXPECT_EQ(stage.load(stage.save()), GSG_OK);
  EXPECT_NE(stage.start("wolf"), gone);
  gsg_member member{};
  EXPECT_EQ(gsg_world_get_member(stage.world, gone, &member), GSG_ERROR_GONE);
  EXPECT_EQ(gsg_world_send(stage.world, gone, 0, nullptr, 0), GSG_ERROR_GONE);
  EXPECT_EQ(gsg_world_stop(stage.world, gone), GSG_ERROR_GONE);
  EXPECT_EQ(gsg_world_set(stage.world, 0, 0, {}), GSG_ERROR_GONE);
}

TEST(WorldLimits, AStormIsCutOffAndGoesOnInTheNextCall) {
  Stage stage(rally(), {.message_budget = 100});
  EXPECT_EQ(stage.send(stage.start("player"), "serve"), GSG_ERROR_STORM);
  EXPECT_THAT(stage.problem(), HasSubstr("the next is 'ball' from instance 2 of 'player'"));
  EXPECT_EQ(stage.shared_int("strokes"), 99);
  EXPECT_GT(stage.info().waiting_bytes, 0);

  Stage loaded(rally(), {.message_budget = 100});
  EXPECT_EQ(loaded.load(stage.save()), GSG_OK);
  Stage restored(rally(), {.message_budget = 100});
  EXPECT_EQ(restored.restore(stage.snapshot()), GSG_OK);
  Stage reloaded(rally(), {.message_budget = 100});
  EXPECT_EQ(reloaded.restore(stage.snapshot()), GSG_OK);
  EXPECT_EQ(reloaded.reload(rally()), GSG_OK);
  for (const Stage* each : {&stage, &loaded, &restored, &reloaded}) {
    EXPECT_EQ(each->tick(1), GSG_ERROR_STORM);
    EXPECT_EQ(each->shared_int("strokes"), 199);
    EXPECT_EQ(each->hash(), stage.hash());
  }
}

TEST(WorldLimits, ACallThatNeedsItsWholeBudgetIsNoStormEvenAfterALoad) {
  Stage stage(camp(), {.message_budget = 2});
  const gsg_id level = stage.start("level");
  const std::int32_t amount = 5;
  EXPECT_EQ(gsg_world_set(stage.world, 2, 0, vm_tests::value_of(GSG_INT, 2 * amount)), GSG_OK);
  EXPECT_EQ(stage.load(stage.save()), GSG_OK);
  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_EQ(stage.get_int(3, "hp"), amount);
  EXPECT_GT(gsg_world_next_deadline(stage.world), 0);
}

TEST(WorldLimits, AWaitThatAStormHasLeftOverIsDueAtOnceEvenAfterALoad) {
  Stage stage(camp(), {.message_budget = 2});
  const gsg_id level = stage.start("level");
  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_EQ(stage.send(level, "attack"), GSG_ERROR_STORM);
  Stage loaded(camp());
  EXPECT_EQ(loaded.load(stage.save()), GSG_OK);
  EXPECT_EQ(gsg_world_next_deadline(loaded.world), 0);
  EXPECT_EQ(loaded.tick(1), GSG_OK);
  EXPECT_THAT(loaded.heard(), ElementsAre("1 2 down"));
}

TEST(WorldLimits, RecoveringKeepsTheSharedVariablesAndSelf) {
  Files files = camp();
  files["clumsy.yaml"] = R"(
system: camp.system.yaml
nodes:
  attack: {type: OnEvent, Output: [kills += 1, news = 'fell', hp = hp // (hp - 10)]}
  howl: {type: OnEvent, Output: [alarm = 1, {log: "{kills} {news} {self == none}"}]}
)";
  Stage stage(files);
  const gsg_id clumsy = stage.start("clumsy");
  EXPECT_EQ(stage.set_shared("kills", vm_tests::value_of(GSG_INT, 6)), GSG_OK);
  const auto fall_and_go_on = [](const gsg_instance* instance, void*) {
    EXPECT_EQ(gsg_send(instance, gsg_find_event(instance->program, "attack"), nullptr, 0),
              GSG_ERROR_FAULT);
    EXPECT_EQ(gsg_recover(instance), GSG_OK);
    return gsg_send(instance, gsg_find_event(instance->program, "howl"), nullptr, 0);
  };
  EXPECT_EQ(gsg_world_visit(stage.world, clumsy, fall_and_go_on, nullptr), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 7 fell false"));
  EXPECT_EQ(stage.shared_int("kills"), 7);
}

TEST(WorldLimits, AFullMailboxFaultsTheSenderAndDeliversWhatItHolds) {
  Files files = camp();
  files["pest.yaml"] = R"(
system: camp.system.yaml
nodes:
  begin:
    type: OnStart
    Output: {while: true, do: [hp += 1, {type: Broadcast, Event: hit, amount: -1, from: self}]}
)";
  Stage stage(files, {.message_bytes = 10000});
  const gsg_id wolf = stage.start("wolf");
  const gsg_id pest = stage.add("pest");
  EXPECT_EQ(gsg_world_start(stage.world, pest, 0), GSG_ERROR_FAULT);
  EXPECT_EQ(fault_of(stage, pest), GSG_FAULT_MESSAGES_FULL);
  EXPECT_GT(stage.get_int(wolf, "hp"), 100);
  EXPECT_EQ(stage.get_int(wolf, "hp"), stage.get_int(pest, "hp") - 1);
}

TEST(WorldLimits, OneFaultStopsNoOther) {
  Stage stage(edited(camp(), "wolf.yaml", "hp -= amount", "hp -= 25 // (hp - amount) * 2"));
  const gsg_id level = stage.start("level");
  EXPECT_EQ(stage.send(level, "attack"), GSG_ERROR_FAULT);
  EXPECT_EQ(gsg_world_get_problem(stage.world).id, 2);
  EXPECT_THAT(stage.heard(), Contains("1 1 down"));
  stage.notices();
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_THAT(stage.notices(), ElementsAre("hit 1>2 stopped", "hit 1>3 gone"));
  EXPECT_EQ(gsg_world_stop(stage.world, 2), GSG_OK);
  EXPECT_EQ(stage.count("wolf"), 0);
}

TEST(WorldLimits, ASharedVariableThatOverflowsIsNamed) {
  Files files = camp();
  files["herald.yaml"] =
      "system: camp.system.yaml\nnodes: {begin: {type: OnStart, Output: {while: true, do: \"news = "
      "news + 'x'\"}}}";
  Stage stage(files);
  EXPECT_EQ(gsg_world_start(stage.world, stage.add("herald"), 0), GSG_ERROR_FAULT);
  EXPECT_THAT(stage.problem(), HasSubstr("shared variable 'news' has a capacity of 64 bytes"));
  EXPECT_EQ(stage.get_shared("news").size, 64);
}

/// Counts what is held, and fails once so many requests have been granted.
struct Budgeted {
  int granted = 0;
  int most = INT32_MAX;
  int held = 0;

  gsg_allocator allocator() {
    return {[](void* user, std::size_t size) -> void* {
              auto& self = *static_cast<Budgeted*>(user);
              if (self.granted == self.most) {
                return nullptr;
              }
              ++self.granted;
              ++self.held;
              return std::malloc(size);
            },
            [](void* user, void* memory) {
              --static_cast<Budgeted*>(user)->held;
              std::free(memory);
            },
            this};
  }
};

TEST(WorldLimits, NothingIsAllocatedOnceItIsMade) {
  Budgeted memory;
  {
    Stage stage(camp(), {.allocator = memory.allocator()});
    memory.most = memory.granted;
    const gsg_id level = stage.start("level");
    EXPECT_EQ(stage.restore(stage.snapshot()), GSG_OK);
    EXPECT_EQ(stage.load(stage.save()), GSG_OK);
    EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
    EXPECT_EQ(stage.tick(1), GSG_OK);
  }
  EXPECT_EQ(memory.held, 0);
}

TEST(WorldLimits, RunningOutOfMemoryAtAnyPointOfAReloadChangesNothing) {
  Budgeted memory;
  Stage stage(camp(), {.allocator = memory.allocator()});
  stage.start("level");
  const std::uint64_t hash = stage.hash();
  const int held = memory.held;
  const std::vector<gsg_world_program> same(stage.info().programs, stage.info().programs + 2);
  int failures = 0;
  for (;; ++failures) {
    memory.most = memory.granted + failures;
    const gsg_status status = gsg_world_reload(stage.world, same.data(), 2, nullptr);
    EXPECT_EQ(stage.hash(), hash);
    EXPECT_EQ(memory.held, held);
    if (status != GSG_ERROR_MEMORY) {
      break;
    }
  }
  EXPECT_GT(failures, 10);
}

}  // namespace
}  // namespace gsg::world_tests
