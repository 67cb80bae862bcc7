// These play victory.txt. After the rules change, see README.md for making it again.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <gsg/compiler.hpp>
#include <map>
#include <random>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "session.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

constexpr int longest_game = 8 * 60 * ticks_per_second;

/// Each test has a copy of the graphs to edit.
class Arena : public ::testing::Test {
 protected:
  Arena() {
    fs::create_directories(folder);
    fs::copy(ARENA_GRAPHS, folder);
  }
  ~Arena() override { fs::remove_all(folder); }

  std::string path(const std::string& name) const { return (folder / name).string(); }
  std::string read(const std::string& name) const {
    return gsg::compiler::read_from_disk(path(name)).value();
  }
  void edit(const std::string& name, const std::string& before, const std::string& after) const {
    std::string text = read(name);
    write_file(path(name), text.replace(text.find(before), before.size(), after)).check();
  }

  Session replaying() const { return {Game(folder), Recording::read(ARENA_VICTORY)}; }

  /// Runs the game in a process of its own, in the test's folder, and gives all that it prints.
  std::string run(const std::string& options, bool should_succeed = true) const {
    const std::string command = "cd \"" + folder.string() +
                                "\" && \"" ARENA_PROGRAM "\" --graphs . " + options +
                                " >printed.txt 2>&1";
    EXPECT_EQ(std::system(command.c_str()) == 0, should_succeed) << read("printed.txt");
    return read("printed.txt");
  }

  const fs::path folder =
      fs::temp_directory_path() / ("arena-" + std::to_string(std::random_device()()));
  const std::string replay = "--replay \"" ARENA_VICTORY "\" ";
};

void step(Session& session) {
  if (const gsg::Status stepped = session.step(); !stepped) {
    throw std::runtime_error(stepped.message());
  }
}

void play(Session& session, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    step(session);
  }
}

/// Looks at the scene four times in each second.
Scene play_until(Session& session, const std::function<bool(const Scene&)>& is_reached) {
  while (session.game.tick() < longest_game) {
    play(session, ticks_per_second / 4);
    if (Scene scene = read_scene(session.game.world()); is_reached(scene)) {
      return scene;
    }
  }
  throw std::runtime_error("the recording never gets there");
}

bool is_mid_fight(const Scene& scene) {
  return scene.foes >= 25;
}

bool is_talking(const Scene& scene) {
  return scene.dialogue.has_value();
}

std::string hash_in(const std::string& printed) {
  return printed.substr(printed.find("hash "));
}

TEST_F(Arena, TheRecordingPlaysThroughWavesShopQuestsAndBoss) {
  Session session = replaying();
  std::vector<std::string> headlines;
  std::set<Look> looks;
  int most_foes = 0;
  const Scene end = play_until(session, [&](const Scene& scene) {
    if (scene.phase == Phase::fighting && std::ranges::count(headlines, scene.headline) == 0) {
      headlines.push_back(scene.headline);
    }
    for (const Sprite& sprite : scene.sprites) {
      looks.insert(sprite.look);
    }
    most_foes = std::max(most_foes, scene.foes);
    return scene.phase == Phase::won || scene.phase == Phase::lost;
  });

  EXPECT_EQ(end.headline, "The arena is yours");
  EXPECT_THAT(headlines, ElementsAre("Wave 1: The stirring", "Wave 2: The swarm",
                                     "Wave 3: The flood", "The Brood Queen stalks",
                                     "The Brood Queen calls her young", "The Brood Queen rages"));
  EXPECT_THAT(looks, IsSupersetOf({Look::crawler, Look::spitter, Look::brute, Look::boss}));
  EXPECT_GT(most_foes, 100);
  // Only the shop has this.
  EXPECT_GT(std::ranges::find(end.items, Look::chevrons, &Item::look)->count, 0);
  ASSERT_EQ(end.journal.size(), 2);
  EXPECT_EQ(end.journal[0].stage, Stage::rewarded);
  EXPECT_EQ(end.journal[1].stage, Stage::rewarded);
}

TEST_F(Arena, AHeroWhoStandsStillFalls) {
  Session session{Game(folder)};
  session.step({{Action::Ready}}).check();
  const Scene end =
      play_until(session, [](const Scene& scene) { return scene.phase == Phase::lost; });
  EXPECT_EQ(end.find(Look::hero), nullptr);

  session.game.restart().check();
  EXPECT_EQ(session.game.world().hash(), Game(folder).world().hash());
}

TEST_F(Arena, ASaveFromMidFightHasTheSameHashInANewProcess10000TicksLater) {
  Session session = replaying();
  play_until(session, is_mid_fight);
  session.game.save(path("fight.save")).check();
  const std::string until = "--until " + std::to_string(session.game.tick() + 10'000);

  const std::string loaded = run(replay + "--load fight.save " + until);
  EXPECT_EQ(hash_in(loaded), hash_in(run(replay + until)));
  // The hash would be of little worth if the hero had been dead for all of those ticks.
  EXPECT_THAT(loaded, HasSubstr("The Brood Queen stalks"));
}

TEST_F(Arena, RewindingAndPlayingAgainGivesTheSameHashes) {
  Session session = replaying();
  play_until(session, is_mid_fight);
  Game& game = session.game;
  std::map<int, std::uint64_t> hashes;
  for (int tick = 0; tick < 30 * ticks_per_second; ++tick) {
    hashes[game.tick()] = game.world().hash();
    game.remember();
    step(session);
  }
  const int end = game.tick();
  const std::uint64_t last_hash = game.world().hash();

  while (game.rewind()) {
    ASSERT_EQ(game.world().hash(), hashes.at(game.tick()));
  }
  EXPECT_NEAR(end - game.tick(), 20 * ticks_per_second, 1);
  play(session, end - game.tick());
  EXPECT_EQ(game.world().hash(), last_hash);
}

TEST_F(Arena, ARecordingLeavesOutWhatWasRewound) {
  Session session{Game(folder)};
  session.step({{Action::Move, 1, 0}, {Action::Aim, -20, 300}}).check();
  play(session, 9);
  session.game.remember();
  session.step({{Action::Number, 2}}).check();
  session.rewind();
  EXPECT_THAT(session.record.text(), ::testing::EndsWith("aim -20 300\n"));
  session.step({{Action::Release}, {Action::Dash}}).check();
  EXPECT_EQ(session.record.text(), "0 move 1 0\n0 aim -20 300\n10 release\n10 dash\n");
}

TEST_F(Arena, WhatIsRecordedPlaysTheSameAgain) {
  const std::string first = run("--autoplay --record again.txt --until 1500");
  EXPECT_THAT(first, HasSubstr("Wave 1"));
  EXPECT_EQ(run("--replay again.txt --until 1500"), first);
}

TEST_F(Arena, OldSavesLoadAfterAPatchThatRetunesEnemiesAndRewordsLines) {
  Session shipped = replaying();
  EXPECT_THAT(play_until(shipped, is_talking).dialogue->text, HasSubstr("the Queen's larder"));
  shipped.game.save(path("talk.save")).check();
  const int foes = play_until(shipped, is_mid_fight).foes;
  shipped.game.save(path("fight.save")).check();

  edit("enemy.yaml", "health: 8, speed: 92.0", "health: 21, speed: 10.0");
  edit("brute.yaml", "bite: 16", "bite: 30");
  edit("keeper.yaml", "Another one for the Queen's larder.", "Welcome, stranger.");
  edit("keeper.yaml", "Show me your wares.", "Let's trade.");
  Session patched{Game(folder)};

  patched.game.load(path("talk.save")).check();
  EXPECT_THAT(read_dialogue(patched.game.world())->text, HasSubstr("Welcome, stranger."));
  patched.step({{Action::Talk}}).check();
  EXPECT_EQ(read_dialogue(patched.game.world())->options.at(0).text, "Let's trade.");

  patched.game.load(path("fight.save")).check();
  EXPECT_EQ(read_scene(patched.game.world()).foes, foes);
  play(patched, 4 * ticks_per_second);
  std::set<int> healths;
  for (const Sprite& sprite : read_scene(patched.game.world()).sprites) {
    if (sprite.look == Look::crawler) {
      healths.insert(sprite.max_hp);
      EXPECT_LT(length(sprite.velocity), 10.1);
    }
  }
  // All have slowed, but those from the save keep the health that they were born with.
  EXPECT_THAT(healths, ElementsAre(8, 21));
}

TEST_F(Arena, AnEditTakesEffectAsTheGameRuns) {
  Session session = replaying();
  const int foes = play_until(session, is_mid_fight).foes;
  session.replay.reset();
  EXPECT_FALSE(session.game.is_edited());

  edit("hero.yaml", "speed: 210.0", "speed: 50.0");
  ASSERT_TRUE(session.game.is_edited());
  session.game.reload().check();
  EXPECT_FALSE(session.game.is_edited());
  EXPECT_EQ(read_scene(session.game.world()).foes, foes);
  session.step({{Action::Move, 1, 0}}).check();
  EXPECT_EQ(read_scene(session.game.world()).find(Look::hero)->velocity.x, 50);

  // No graph creates this file, but each includes it by way of its system.
  edit("items.system.yaml", "title: Potion", "title: Elixir");
  ASSERT_TRUE(session.game.is_edited());
  session.game.reload().check();
  EXPECT_EQ(read_scene(session.game.world()).items.at(1).title, "Elixir");
}

TEST_F(Arena, AMistakeOrARefusalLeavesTheGameAsItWas) {
  Session session = replaying();
  Game& game = session.game;
  play_until(session, is_mid_fight);
  const std::uint64_t hash = game.world().hash();

  edit("vitals.yaml", "hp -= damage", "hp -= damge");
  EXPECT_THAT(game.reload().message(), HasSubstr("did you mean 'damage'"));
  EXPECT_FALSE(game.is_edited());
  edit("vitals.yaml", "hp -= damge", "hp -= damage");
  EXPECT_TRUE(game.is_edited());

  edit("wave.yaml", "      - for: pack in 0..packs\n", "      - for: pack in list(0, 1)\n");
  EXPECT_THAT(game.reload().message(), HasSubstr("wave: "));

  write_file(path("torn.save"), "half of a save").check();
  EXPECT_FALSE(game.load(path("torn.save")));
  EXPECT_FALSE(game.save(path("no/such/folder.save")));
  EXPECT_EQ(game.world().hash(), hash);
}

TEST_F(Arena, AnEditThatTakesAwayWhatTheHostReadsIsRefused) {
  Game game(folder);
  edit("arena.system.yaml", "shake: 0.0", "shake: {type: double}");
  EXPECT_THAT(game.reload().message(), HasSubstr("shared variable shake"));
  edit("arena.system.yaml", "shake: {type: double}", "shake: 0.0");
  edit("items.system.yaml", "slot: 0", "slot: 0.0");
  EXPECT_THAT(game.reload().message(), HasSubstr("the host reads items.slot"));
}

TEST_F(Arena, AFaultCanBeRewoundAndMended) {
  edit("hero.yaml", "- bag[item] -= 1", "- bag[item] //= foes");
  Session session{Game(folder)};
  step(session);
  session.game.remember();
  EXPECT_THAT(session.step({{Action::Number, 2}}).message(), HasSubstr("hero.yaml:"));
  session.rewind();

  edit("hero.yaml", "- bag[item] //= foes", "- bag[item] -= 1");
  session.game.reload().check();
  session.step({{Action::Number, 2}}).check();
  const Scene scene = read_scene(session.game.world());
  EXPECT_EQ(scene.phase, Phase::resting);
  EXPECT_NE(scene.find(Look::ring), nullptr);
}

TEST_F(Arena, DrawsAFrameWithoutADisplay) {
  run(replay + "--until 900 --frame fight.bmp");
  const std::string image = read("fight.bmp");
  ASSERT_GE(image.size(), 1280 * 720 * 3);
  EXPECT_EQ(image.substr(0, 2), "BM");
  // The gold of the coin in the top bar, as blue, green and red.
  EXPECT_NE(image.find("\x57\xd2\xff"), std::string::npos);
}

TEST_F(Arena, NamesWhatIsWrongWithItsInput) {
  write_file(path("typo.txt"), "# A comment.\n5 dash\n7 move 1\n").check();
  EXPECT_THAT(run("--replay typo.txt --until 9", false), HasSubstr("typo.txt:3: expected"));
  write_file(path("back.txt"), "5 dash\r\n4 dash\r\n").check();
  EXPECT_THAT(run("--replay back.txt --until 9", false), HasSubstr("back.txt:2: ticks count up"));
  EXPECT_THAT(run("--replay none.txt --until 9", false), HasSubstr("none.txt: can't be read"));
  EXPECT_THAT(run("--until soon", false), HasSubstr("'soon'"));
}

}  // namespace
}  // namespace arena
