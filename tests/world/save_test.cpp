// A world's snapshots, saves and hot reloads.

#include <gmock/gmock.h>

#include "tests/world/camp.hpp"

namespace gsg::world_tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// One wolf is dead and the other is hurt.
void begin_fight(Stage& stage) {
  EXPECT_EQ(stage.send(stage.start("level"), "attack"), GSG_OK);
  EXPECT_EQ(stage.tick(0.25), GSG_OK);
  stage.heard();
}

void expect_fight_to_end(Stage& stage, const std::string& last_words = "1 2 down") {
  EXPECT_EQ(stage.send(1, "attack"), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre(last_words));
}

Files with_kills_renamed(const std::string& declaration) {
  Files files = edited(camp(), "camp.system.yaml", "kills: 0", declaration);
  return edited(edited(files, "wolf.yaml", "kills", "slain"), "level.yaml", "kills", "slain");
}

TEST(WorldSave, GoesBackAgainAndAgain) {
  Stage stage(camp());
  begin_fight(stage);
  const std::uint64_t hash = stage.hash();
  const Bytes snapshot = stage.snapshot();
  const Bytes save = stage.save();
  expect_fight_to_end(stage);
  const std::uint64_t at_the_end = stage.hash();
  EXPECT_NE(at_the_end, hash);
  for (const bool is_snapshot : {true, false, true}) {
    EXPECT_EQ(is_snapshot ? stage.restore(snapshot) : stage.load(save), GSG_OK);
    EXPECT_EQ(stage.hash(), hash);
    EXPECT_EQ(stage.info().time, 0.25);
    expect_fight_to_end(stage);
    EXPECT_EQ(stage.hash(), at_the_end);
  }
}

TEST(WorldSave, KeepsTheEventsThatAFaultHasLeftInAQueue) {
  Stage stage(Files{{"clumsy.yaml", R"(
system: flow
variables: {zero: 0}
events: {trip: {}, shout: {word: string}}
nodes:
  trip: {type: OnEvent, Output: [{type: SendEvent, Event: shout, word: ow}, zero = 1 // zero]}
  shout: {type: OnEvent, Output: {log: "{word}"}}
)"}});
  const gsg_id clumsy = stage.start("clumsy");
  EXPECT_EQ(stage.send(clumsy, "trip"), GSG_ERROR_FAULT);
  EXPECT_EQ(stage.restore(stage.snapshot()), GSG_OK);
  // It is now running, and the event still waits for its next call.
  EXPECT_EQ(stage.load(stage.save()), GSG_OK);
  EXPECT_EQ(stage.restore(stage.snapshot()), GSG_OK);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 ow"));
}

TEST(WorldSave, FiresOnLoadOldestFirstWhoeverWaitsForOthers) {
  const std::string on_load = "nodes:\n  back: {type: OnLoad, Output: {log: back}}";
  Stage stage(
      edited(edited(camp(), "level.yaml", "nodes:", on_load), "wolf.yaml", "nodes:", on_load));
  stage.start("wolf");
  stage.start("level");
  stage.heard();
  EXPECT_EQ(stage.load(stage.save()), GSG_OK);
  EXPECT_EQ(stage.tick(1), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 back", "2 back", "3 back", "4 back"));
}

TEST(WorldSave, LoadsAfterAPatchThatAddsAProgramAndRewordsALine) {
  Stage stage(camp());
  begin_fight(stage);
  Files patch = edited(camp(), "level.yaml", "down", "wolves down");
  patch = edited(patch, "camp.system.yaml", "shared: {", "shared: {weather: 3, ");
  patch["bear.yaml"] = patch.at("wolf.yaml");
  Stage patched(patch);
  EXPECT_EQ(gsg_world_check_compatible(stage.world, patched.world, nullptr), GSG_OK);
  EXPECT_EQ(patched.restore(stage.snapshot()), GSG_ERROR_INCOMPATIBLE);
  EXPECT_EQ(patched.load(stage.save()), GSG_OK);
  EXPECT_EQ(patched.shared_int("weather"), 3);
  expect_fight_to_end(patched, "1 2 wolves down");
}

TEST(WorldSave, RefusesASharedVariableThatLooksRenamedUntilItIsTold) {
  Stage stage(camp());
  begin_fight(stage);
  Stage unsure(with_kills_renamed("slain: 0"));
  EXPECT_EQ(gsg_world_check_compatible(stage.world, unsure.world, nullptr), GSG_ERROR_INCOMPATIBLE);
  EXPECT_EQ(unsure.load(stage.save()), GSG_ERROR_INCOMPATIBLE);
  EXPECT_THAT(unsure.notes.texts, ElementsAre("refused shared.kills"));
  EXPECT_THAT(unsure.notes.details, ElementsAre(HasSubstr("`was: kills`")));

  Stage renamed(with_kills_renamed("slain: {default: 0.0, was: kills}"));
  EXPECT_EQ(renamed.load(stage.save()), GSG_OK);
  expect_fight_to_end(renamed);

  Stage replaced(edited(with_kills_renamed("slain: 0"), "camp.system.yaml",
                        "shared:", "removed: [kills]\nshared:"));
  EXPECT_EQ(replaced.load(stage.save()), GSG_OK);
  EXPECT_THAT(replaced.notes.texts, Contains("dropped shared.kills"));
  expect_fight_to_end(replaced, "1 1 down");
}

TEST(WorldSave, IsRefusedWholeWithoutItsProgramsOrRoom) {
  Stage stage(camp());
  stage.start("level");
  Files without_level = camp();
  without_level.erase("level.yaml");
  Stage lacking(without_level);
  Stage small(camp(), {}, 1);
  for (Stage* other : {&lacking, &small}) {
    other->start("wolf");
    const std::uint64_t hash = other->hash();
    EXPECT_EQ(other->load(stage.save()), other == &small ? GSG_ERROR_FULL : GSG_ERROR_INCOMPATIBLE);
    EXPECT_THAT(other->notes.texts,
                ElementsAre(other == &small ? "refused wolf" : "refused programs: level"));
    EXPECT_EQ(other->hash(), hash);
  }
  EXPECT_EQ(small.restore(stage.snapshot()), GSG_ERROR_FULL);
}

TEST(WorldSave, ThatIsDamagedAnywhereChangesNothing) {
  Stage stage(camp());
  begin_fight(stage);
  const Bytes save = stage.save();
  const Bytes snapshot = stage.snapshot();
  expect_fight_to_end(stage);
  const Bytes at_the_end = stage.snapshot();
  const std::uint64_t hash = stage.hash();
  for (std::size_t at = 0; at < save.size(); ++at) {
    Bytes damaged = save;
    damaged[at] ^= 0x41;
    EXPECT_EQ(stage.load(damaged), at < 4 ? GSG_ERROR_FORMAT : GSG_ERROR_DAMAGED);
    EXPECT_NE(stage.load(Bytes(save.data(), save.data() + at)), GSG_OK);
    vm_tests::repair_checksum(damaged);
    if (stage.load(damaged) == GSG_OK) {
      EXPECT_EQ(stage.restore(at_the_end), GSG_OK);
    }
    ASSERT_EQ(stage.hash(), hash) << at;
  }
  for (std::size_t size = 0; size < snapshot.size(); ++size) {
    EXPECT_EQ(stage.restore(Bytes(snapshot.data(), snapshot.data() + size)), GSG_ERROR_DAMAGED);
  }
  EXPECT_EQ(stage.hash(), hash);
}

TEST(WorldReload, MovesEveryInstanceOfOneProgramAndTellsEachThingOnce) {
  Stage stage(camp());
  const gsg_id level = stage.start("level");
  stage.heard();
  EXPECT_EQ(stage.reload(edited(camp(), "wolf.yaml", "hp -= amount", "hp -= amount * 2"), {"wolf"}),
            GSG_OK);
  EXPECT_THAT(stage.notes.texts, ElementsAre("kept wolf: hp", "kept wolf: hit.amount"));
  EXPECT_EQ(stage.send(level, "attack"), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 2 down"));
}

TEST(WorldReload, IsAllOrNothing) {
  const Files before = edited(camp(), "wolf.yaml", "nodes:", "variables: {name: ''}\nnodes:");
  Stage stage(before);
  stage.start("level");
  const std::uint32_t name = gsg_find_variable(stage.member(3).instance.program, "name");
  EXPECT_EQ(gsg_world_set(stage.world, 3, name, vm_tests::string_value("Greyback")), GSG_OK);
  const std::uint64_t hash = stage.hash();
  const Files shorter =
      edited(before, "wolf.yaml", "name: ''", "name: {type: string, capacity: 3}");
  EXPECT_EQ(stage.reload(shorter), GSG_ERROR_INCOMPATIBLE);
  EXPECT_THAT(stage.notes.texts, Contains("refused wolf: name"));
  EXPECT_EQ(stage.hash(), hash);

  Stage patched(shorter);
  begin_fight(patched);
  EXPECT_EQ(patched.load(stage.save()), GSG_ERROR_INCOMPATIBLE);
  expect_fight_to_end(patched);
}

TEST(WorldReload, ChangesASharedTypeOnlyInAllProgramsAtOnce) {
  Stage stage(camp());
  begin_fight(stage);
  const Files wider = edited(camp(), "camp.system.yaml", "kills: 0", "kills: 0.0");
  EXPECT_EQ(stage.reload(wider, {"wolf"}), GSG_ERROR_SIGNATURE);
  EXPECT_EQ(stage.reload(wider), GSG_OK);
  expect_fight_to_end(stage);
}

TEST(WorldReload, RefusesAProgramThatLacksWhatItsMakerGives) {
  Stage stage(camp());
  Files files = camp();
  files.at("wolf.yaml") = "system: flow\nnodes: {}";
  EXPECT_EQ(stage.reload(files, {"wolf"}), GSG_ERROR_SIGNATURE);
  EXPECT_THAT(stage.notes.texts, ElementsAre("mismatched level: hp"));
}

}  // namespace
}  // namespace gsg::world_tests
