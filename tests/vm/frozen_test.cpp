// Files that were written once and never change, so that the formats can't drift unnoticed.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "gsg/sources.hpp"
#include "schema/format/format.hpp"
#include "tests/vm/game.hpp"

namespace gsg::vm_tests {
namespace {

/// A graph in tests/frozen, and what happens before and after its save.
struct FrozenStory {
  const char* name;
  void (*before)(Game& game);
  void (*after)(Game& game);
};

void begin_flow(Game& game) {
  game.start();
  game.tick(1.5);
}

void continue_flow(Game& game) {
  game.tick(0.25);
  EXPECT_EQ(game.heard(), Texts{});
  game.tick(0.25);
  EXPECT_EQ(game.heard(), Texts{"rolled [38, 1]"});
  game.tick(0.5);
  EXPECT_EQ(game.heard(), (Texts{"event ring", "rang 7 times"}));
  const gsg_ticket first_ticket = 1;
  EXPECT_EQ(game.resume(first_ticket, 0), GSG_ERROR_NOT_OFFERED);
  EXPECT_EQ(game.resume(first_ticket, 1), GSG_OK);
  EXPECT_EQ(game.heard(), Texts{"Mara is angry at [1, 2.5, 3]"});
}

void begin_state_machine(Game& game) {
  game.start();
  game.send("alarm");
  game.send("hit");
  game.tick(1.5);
}

void continue_state_machine(Game& game) {
  game.tick(0.25);
  EXPECT_TRUE(gsg_in_state(game.instance(), gsg_find_state(game.program(), "Body/Stunned")));
  game.tick(0.25);
  EXPECT_EQ(game.heard(), Texts{"aims"});
  game.tick(1);
  EXPECT_EQ(game.heard(), Texts{"hums"});
}

void begin_dataflow(Game& game) {
  game.start();
  gsg_set_int(game.instance(), game.variable("step"), 10);
  game.tick(1);
}

std::int32_t int_output(const Game& game, const char* name) {
  gsg_value value{};
  gsg_get_output(game.instance(), gsg_find_output(game.program(), name), &value);
  return value.data == nullptr ? -1 : *static_cast<const std::int32_t*>(value.data);
}

void continue_dataflow(Game& game) {
  game.tick(1);
  EXPECT_EQ(int_output(game, "total"), 21);
  EXPECT_EQ(int_output(game, "luck"), 389);
  gsg_stop(game.instance());
  EXPECT_EQ(game.heard(), Texts{"cancel sound"});
}

constexpr FrozenStory frozen_stories[] = {
    {"flow", begin_flow, continue_flow},
    {"state_machine", begin_state_machine, continue_state_machine},
    {"dataflow", begin_dataflow, continue_dataflow},
};

const std::filesystem::path& frozen_root() {
  static const std::filesystem::path root = GSG_SOURCE_DIR "/tests/frozen";
  return root;
}

std::filesystem::path frozen_folder(std::uint32_t version = schema::save_version) {
  return frozen_root() / ("v" + std::to_string(version));
}

Bytes compile_story(const FrozenStory& story) {
  return compile(compiler::read_from_disk(frozen_root() / story.name += ".yaml").value());
}

Bytes read_frozen(const std::filesystem::path& path) {
  const std::optional<std::string> text = compiler::read_from_disk(path);
  EXPECT_TRUE(text) << path << " is missing; ./dev freeze writes a new version's files";
  return text ? Bytes(text->begin(), text->end()) : Bytes{};
}

void write_frozen(const std::filesystem::path& path, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file << std::string(bytes.begin(), bytes.end()) << std::flush;
  EXPECT_TRUE(file) << path;
}

void continue_from_save(const Bytes& bytecode, const FrozenStory& story, std::uint32_t version) {
  Game game(bytecode);
  ASSERT_EQ(game.load(read_frozen(frozen_folder(version) / story.name += ".save")), GSG_OK);
  story.after(game);
}

/// `./dev freeze` runs this.
TEST(Frozen, DISABLED_Write) {
  const bool is_new = std::filesystem::create_directory(frozen_folder());
  ASSERT_TRUE(is_new || std::getenv("GSG_FORCE_FREEZE") != nullptr)
      << frozen_folder() << " exists. Raise save_version, or if this version was never released, "
      << "use ./dev freeze --force.";
  for (const FrozenStory& story : frozen_stories) {
    const Bytes bytecode = compile_story(story);
    Game game(bytecode);
    story.before(game);
    write_frozen(frozen_folder() / story.name += ".gsgb", bytecode);
    write_frozen(frozen_folder() / story.name += ".save", game.save());
  }
}

TEST(Frozen, BytecodeOfEveryVersionRunsFromTheStartAndFromItsSave) {
  for (const FrozenStory& story : frozen_stories) {
    for (std::uint32_t version = 1; version <= schema::save_version; ++version) {
      SCOPED_TRACE(frozen_folder(version) / story.name);
      const Bytes bytecode = read_frozen(frozen_folder(version) / story.name += ".gsgb");
      Game game(bytecode);
      story.before(game);
      game.heard();
      const Bytes todays_save = game.save();
      story.after(game);
      continue_from_save(bytecode, story, version);

      // A game that only updates its VM writes today's saves of old bytecode, and later recompiles.
      for (const Bytes& program : {bytecode, compile_story(story)}) {
        Game later(program);
        ASSERT_EQ(later.load(todays_save), GSG_OK);
        story.after(later);
      }
    }
  }
}

TEST(Frozen, SavesOfEveryVersionLoadIntoWhatIsCompiledToday) {
  for (const FrozenStory& story : frozen_stories) {
    SCOPED_TRACE(story.name);
    for (std::uint32_t version = 1; version <= schema::save_version; ++version) {
      continue_from_save(compile_story(story), story, version);
    }
  }
}

TEST(Frozen, SavesOfVersion1LoadAtLinesThatNowShareAMark) {
  const Bytes bytecode = compile(compiler::read_from_disk(frozen_root() / "story.yaml").value());
  for (const gsg_ticket line : {41, 51}) {
    Game game(bytecode);
    ASSERT_EQ(game.load(read_frozen(frozen_root() / "story_v1" / std::to_string(line) += ".save")),
              GSG_OK);
    EXPECT_EQ(game.running(), Texts{line == 41 ? "begin.Output[40]" : "named"});
    // Each line has taken one ticket.
    ASSERT_EQ(game.resume(line), GSG_OK);
    EXPECT_EQ(game.running(), Texts{"begin.Output[" + std::to_string(line) + "]"});
  }
}

}  // namespace
}  // namespace gsg::vm_tests
