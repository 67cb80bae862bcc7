#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>

#include "tests/vm/busy_graph.hpp"
#include "tests/vm/edit.hpp"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

std::string with_variables(const std::string& variables, const std::string& moods = "a, b") {
  return "system: {extends: flow, types: {Mood: {enum: [" + moods + "]}}}\nvariables: {" +
         variables + "}\nnodes: {begin: {type: OnStart, Output: {type: Log, Message: \"{x}\"}}}";
}

std::string with_steps(const std::string& steps) {
  return "system: dialogue\nvariables: {x: 0}\nevents: {ring: {}}\n"
         "nodes: {begin: {type: OnStart, Output: [" +
         steps + "]}}";
}

std::string with_states(const std::string& states) {
  return "system: state_machine\nstates: {" + states + "}";
}

bool is_in(const Game& game, const char* path) {
  return gsg_in_state(game.instance(), gsg_find_state(game.program(), path));
}

TEST(Snapshot, RollsBackExactlyAndRunsNothing) {
  Game game(busy_graph);
  game.start();
  const Bytes snapshot = game.snapshot();
  game.heard();
  game.tick(2);
  const Texts first_time = game.heard();
  const std::uint64_t hash = game.hash();
  ASSERT_EQ(gsg_restore(game.instance(), snapshot.data(), snapshot.size()), GSG_OK);
  EXPECT_NE(game.hash(), hash);
  game.tick(2);
  EXPECT_EQ(game.heard(), first_time);
  EXPECT_EQ(game.hash(), hash);
}

TEST(Save, KeepsTheOrderOfHundredsOfDeadlines) {
  constexpr int count = 300;
  std::string graph = "system: flow\nnodes:\n";
  for (int i = 0; i < count; ++i) {
    // Some tie, and some are due on the next tick.
    graph += "  w" + std::to_string(i) +
             ": {type: OnStart, Output: [{type: Wait, Duration: " + std::to_string(i * 37 % 50) +
             "}, {type: Log, Message: w" + std::to_string(i) + "}]}\n";
  }
  Game saver(graph);
  saver.start();
  const Bytes save = saver.save();
  saver.tick(60);
  const Texts order = saver.heard();
  ASSERT_EQ(order.size(), count);
  for (const char* edit : {"", "variables: {added: 0}"}) {
    Game loader(graph + edit);
    ASSERT_EQ(loader.load(save), GSG_OK);
    loader.tick(60);
    EXPECT_EQ(loader.heard(), order);
  }
}

TEST(Snapshot, BelongsToOneProgram) {
  const Game game(with_variables("x: 0"));
  Bytes snapshot = Game(with_variables("x: 0.0")).snapshot();
  EXPECT_EQ(gsg_restore(game.instance(), snapshot.data(), snapshot.size()), GSG_ERROR_INCOMPATIBLE);
  EXPECT_EQ(gsg_snapshot(game.instance(), snapshot.data(), game.info().snapshot_bytes - 1),
            GSG_ERROR_CAPACITY);
}

TEST(Hash, IgnoresDeadBytesAndWhichNanItIs) {
  const Game a(with_variables("x: 0.0, name: ''"));
  const Game b(with_variables("x: 0.0, name: ''"));
  gsg_set(a.instance(), 1, string_value("longer"));
  EXPECT_NE(a.hash(), b.hash());
  gsg_set(a.instance(), 1, string_value(""));
  gsg_set_float(a.instance(), 0, std::bit_cast<float>(0x7FC00001U));
  gsg_set_float(b.instance(), 0, std::bit_cast<float>(0xFFC00000U));
  EXPECT_EQ(a.hash(), b.hash());
  EXPECT_EQ(a.save(), b.save());
}

TEST(Save, BetweenOptimisationLevelsAfterEveryTickChangesNothing) {
  Game steady(busy_graph);
  Game unoptimised(busy_graph, false);
  steady.start();
  for (int tick = 0; tick < 10; ++tick) {
    ASSERT_EQ(unoptimised.load(steady.save()), GSG_OK);
    ASSERT_EQ(unoptimised.hash(), steady.hash());
    steady.heard();
    steady.tick(0.3);
    unoptimised.tick(0.3);
    ASSERT_EQ(unoptimised.heard(), steady.heard());
    ASSERT_EQ(unoptimised.hash(), steady.hash());
  }
}

TEST(Save, ReportsWhatBecameOfEachVariable) {
  const Edit edit(with_variables("x: 1, hp: 2, old: Wren"),
                  with_variables("fresh: 4, health: {type: int, was: hp}, x: 0"));
  EXPECT_EQ(edit.loaded, GSG_OK);
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_EQ(edit.notes.texts, (Texts{"defaulted fresh", "kept health", "kept x", "dropped old"}));
  EXPECT_EQ(edit.newer.get_int("fresh"), 4);
  EXPECT_EQ(edit.newer.get_int("health"), 2);
}

TEST(Save, ConvertsOnlyWhereNothingIsLost) {
  struct Conversion {
    const char* before;
    const char* after;
    /// As the graph shows it; null if the save is refused.
    const char* result;
    bool is_always_safe;
  };
  for (const auto& [before, after, result, is_always_safe] : std::initializer_list<Conversion>{
           {"true", "0", "1", true},
           {"1", "false", nullptr, false},
           {"16777216", "0.0", "16777216", false},
           {"16777217", "0.0", nullptr, false},
           {"16777217", "{type: double}", "16777217", true},
           {"2.0", "0", "2", false},
           {"2.5", "0", nullptr, false},
           {"{type: double, default: 0.1}", "0.0", nullptr, false},
           {"[1, 2]", "[0, 0, 0]", nullptr, false},
           {"four", "{type: string, capacity: 4}", "four", false},
           {"four", "{type: string, capacity: 3}", nullptr, false},
           {"{type: list<int>, default: [1, 2]}", "{type: list<double>}", "[1, 2]", true},
           {"{type: list<int>, default: [1, 2]}", "{type: list<int>, capacity: 1}", nullptr, false},
       }) {
    SCOPED_TRACE(std::string(before) + " to " + after);
    Edit edit(with_variables(std::string("x: ") + before),
              with_variables(std::string("x: ") + after));
    EXPECT_EQ(edit.compatible == GSG_OK, is_always_safe);
    EXPECT_EQ(edit.notes.texts, Texts{result != nullptr ? "kept x" : "refused x"});
    if (result != nullptr) {
      gsg_stop(edit.newer.instance());
      edit.newer.start();
      EXPECT_EQ(edit.newer.heard(), Texts{result});
    }
  }
}

TEST(Save, KeepsEnumValuesByName) {
  const std::string before = with_variables("x: {type: Mood, default: b}");
  const Edit reordered(before, with_variables("x: {type: Mood}", "c, a, b"));
  EXPECT_EQ(reordered.newer.get_int("x"), 2);
  EXPECT_EQ(reordered.compatible, GSG_OK);
  const Edit removed(before, with_variables("x: {type: Mood}", "a, c"));
  EXPECT_EQ(removed.loaded, GSG_ERROR_INCOMPATIBLE);
  EXPECT_EQ(removed.compatible, GSG_ERROR_INCOMPATIBLE);
}

TEST(Save, AWaitGoesOnIntoTheEditedSteps) {
  Edit edit(with_steps("{id: nap, type: Wait, Duration: 3}, x = 1"),
            with_steps("{type: Wait, Duration: 9}, {id: doze, was: nap, type: Wait, Duration: 5}, "
                       "x = 2"));
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_EQ(edit.newer.running(), Texts{"doze"});
  edit.newer.tick(1.9);
  EXPECT_EQ(edit.newer.get_int("x"), 0);
  edit.newer.tick(0.1);
  EXPECT_EQ(edit.newer.get_int("x"), 2);
}

TEST(Save, IsRefusedByNameIfWhatWaitedIsGoneOrDifferent) {
  for (const char* after : {"x = 1", "{id: line, type: Wait, Duration: 1}"}) {
    SCOPED_TRACE(after);
    const Edit edit(with_steps("x = 5, {id: line, type: Text, Text: Hi}"), with_steps(after));
    EXPECT_EQ(edit.loaded, GSG_ERROR_INCOMPATIBLE);
    EXPECT_EQ(edit.compatible, GSG_ERROR_INCOMPATIBLE);
    EXPECT_EQ(edit.notes.texts, Texts{"refused line"});
    EXPECT_EQ(edit.newer.get_int("x"), 0);
  }
}

TEST(Save, ReadsAnInputThatAWaitingNodeHasGained) {
  const Edit edit(with_steps("x = 5, {type: Text, Text: Hi}"),
                  with_steps("x = 5, {type: Text, Text: Hi, Audio: 'take{x}'}"));
  std::string audio;
  const auto read_audio = [](const gsg_call* call, void* user) {
    gsg_value value{};
    gsg_input(call, 3, &value);
    *static_cast<std::string*>(user) = text_of(value);
  };
  EXPECT_EQ(gsg_list_waits(edit.newer.instance(), read_audio, &audio), GSG_OK);
  EXPECT_EQ(audio, "take5");
}

TEST(Save, AnOptionAddedDuringAChoiceIsNotOfferedUnchecked) {
  const std::string choice = "{id: pick, type: Selection, Options: [";
  const std::string leave = "{id: leave, Text: Bye, Output: x = 1}]}";
  const Edit edit(with_steps(choice + leave),
                  with_steps(choice + "{id: bribe, Text: Pay, when: x > 5}, " + leave));
  ASSERT_EQ(edit.loaded, GSG_OK);
  EXPECT_EQ(edit.newer.resume(edit.older.ticket, 0), GSG_ERROR_NOT_OFFERED);
  EXPECT_EQ(edit.newer.resume(edit.older.ticket, 1), GSG_OK);
  EXPECT_EQ(edit.newer.get_int("x"), 1);
}

TEST(Save, KeepsDelayedEventsWhileThereIsRoom) {
  const std::string send = "{type: SendEvent, Event: ring, Delay: 2}";
  const std::string twice = with_steps(send + ", " + send);
  Edit kept(twice, with_steps("x = 1, " + send));
  kept.newer.tick(1);
  EXPECT_EQ(kept.newer.heard(), (Texts{"event ring", "event ring"}));
  const Edit crowded(twice, with_steps(send) + "\nlimits: {delayed: 1}");
  EXPECT_EQ(crowded.notes.texts, Texts{"refused ring"});
  EXPECT_EQ(crowded.compatible, GSG_ERROR_INCOMPATIBLE);
}

TEST(Save, KeepsARenamedStateAndItsTime) {
  const Edit edit(with_states("Idle: {transitions: [{to: Run, after: 9}]}, Run: {}"),
                  with_states("Run: {}, Rest: {was: Idle, transitions: [{to: Run, after: 2}]}"));
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_TRUE(is_in(edit.newer, "Main/Rest"));
  edit.newer.tick(1);
  EXPECT_TRUE(is_in(edit.newer, "Main/Run"));
}

TEST(Save, NewChildrenOfAnActiveStateTakeTheirInitial) {
  const Edit edit(with_states("Idle: {}, Run: {}"),
                  with_states("Idle: {initial: Sit, states: {Stand: {}, Sit: {states: {Nod: {}}}}},"
                              "Run: {states: {Fast: {}}}"));
  EXPECT_EQ(edit.compatible, GSG_OK);
  EXPECT_THAT(edit.notes.texts, IsSupersetOf({"kept Main/Idle", "defaulted Main/Idle/Sit"}));
  EXPECT_TRUE(is_in(edit.newer, "Main/Idle/Sit/Nod"));
  EXPECT_FALSE(is_in(edit.newer, "Main/Run/Fast"));
}

TEST(Save, IsRefusedByNameIfAnActiveStateIsGone) {
  const Edit active(with_states("Idle: {}, Run: {}"), with_states("Run: {}"));
  EXPECT_THAT(active.notes.texts, Contains("refused Main/Idle"));
  const Edit inactive(with_states("Idle: {}, Run: {}"), with_states("Idle: {}"));
  EXPECT_EQ(inactive.loaded, GSG_OK);
  EXPECT_EQ(inactive.compatible, GSG_ERROR_INCOMPATIBLE);
}

}  // namespace
}  // namespace gsg::vm_tests
