// A world's files that were written once and never change, so that its formats can't drift
// unnoticed. The graphs are in tests/frozen/world.

#include <gmock/gmock.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "gsg/sources.hpp"
#include "tests/world/stage.hpp"

namespace gsg::world_tests {
namespace {

using testing::ElementsAre;

constexpr std::uint64_t cats_tag = 0x1234567890;

std::filesystem::path frozen_folder(const std::string& name) {
  return std::filesystem::path(GSG_SOURCE_DIR "/tests/frozen") / name;
}

std::filesystem::path folder_of_version(std::uint32_t version) {
  return frozen_folder("world_v" + std::to_string(version));
}

Files files_in(const std::filesystem::path& folder, const char* extension) {
  Files files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) {
      files[entry.path().filename().string()] = compiler::read_from_disk(entry.path()).value();
    }
  }
  return files;
}

Files inn_sources() {
  return files_in(frozen_folder("world"), ".yaml");
}

/// A save has it after its identifier.
std::uint32_t todays_version() {
  std::uint32_t version = 0;
  std::memcpy(&version, &Stage(inn_sources()).save().at(4), sizeof version);
  return version;
}

/// Saves in a storm, so that there are messages as well as a timer and waits of each kind.
Bytes save_in_the_evening(const Files& files) {
  Stage stage(files, {.seed = 5, .message_budget = 3});
  const gsg_id keeper = stage.start("keeper");
  EXPECT_EQ(gsg_world_set_tag(stage.world, 4, cats_tag), GSG_OK);
  EXPECT_EQ(stage.send(keeper, "ring"), GSG_ERROR_STORM);
  EXPECT_EQ(stage.tick(1.5), GSG_ERROR_STORM);
  EXPECT_EQ(stage.send(keeper, "ring"), GSG_ERROR_STORM);
  return stage.save();
}

void expect_the_evening_to_end(const Files& files, const Bytes& save) {
  Stage stage(files);
  ASSERT_EQ(stage.load(save), GSG_OK);
  EXPECT_EQ(stage.member(4).tag, cats_tag);
  EXPECT_EQ(stage.tick(0.25), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("1 soup for Ada", "1 soup for Bo", "1 soup for Ada"));
  EXPECT_EQ(stage.tick(0.25), GSG_OK);
  EXPECT_THAT(stage.heard(), ElementsAre("4 mews"));
  EXPECT_EQ(stage.tick(0.25), GSG_OK);
  EXPECT_THAT(stage.heard(),
              ElementsAre("2 Ada rolls 582", "3 Bo rolls 806",
                          "1 took 12 for [soup, soup, soup, soup, soup, soup]", "4 leaves"));
  EXPECT_EQ(stage.add("cat"), 5);
}

void write_frozen(const std::filesystem::path& path, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file << std::string(bytes.begin(), bytes.end()) << std::flush;
  EXPECT_TRUE(file) << path;
}

/// `./dev freeze world` runs this.
TEST(Frozen, DISABLED_Write) {
  const std::filesystem::path folder = folder_of_version(todays_version());
  ASSERT_TRUE(std::filesystem::create_directory(folder) ||
              std::getenv("GSG_FORCE_FREEZE") != nullptr)
      << folder << " exists. Raise the version in vm/world/save.cpp, or if this version was never "
      << "released, use ./dev freeze world --force.";
  for (const std::string name : {"keeper", "guest", "cat"}) {
    write_frozen(folder / (name + ".gsgb"), compile(inn_sources(), name + ".yaml"));
  }
  write_frozen(folder / "inn.save", save_in_the_evening(inn_sources()));
}

TEST(Frozen, AWorldOfEveryVersionGoesOnInItsOwnBytecodeAndInTodays) {
  for (std::uint32_t version = 1; version <= todays_version(); ++version) {
    SCOPED_TRACE(folder_of_version(version));
    const Files bytecode = files_in(folder_of_version(version), ".gsgb");
    const std::string frozen = files_in(folder_of_version(version), ".save").at("inn.save");
    // A game that only updates its VM writes today's saves of old bytecode, and later recompiles.
    for (const Bytes& save : {Bytes(frozen.begin(), frozen.end()), save_in_the_evening(bytecode)}) {
      expect_the_evening_to_end(bytecode, save);
      expect_the_evening_to_end(inn_sources(), save);
    }
  }
}

}  // namespace
}  // namespace gsg::world_tests
