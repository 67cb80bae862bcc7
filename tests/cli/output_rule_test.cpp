#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class OutputRule : public ::testing::Test {
 protected:
  OutputRule() {
    write_text("quest.yaml",
               "system: flow\nnodes: {a: {type: OnStart, Output: {type: Log, Message: Hi}}}\n");
    write_text("quest.test.yaml", "graph: quest.yaml\n");
    write_text("lamp.scxml", "<scxml><state id='Dark'/></scxml>");
  }

  /// Each command ends with an option that names an output.
  static std::vector<std::vector<std::string>> commands_that_take_any_name() {
    return {{"compile", "quest.yaml", "-o"},
            {"compile", "quest.yaml", "--header"},
            {"compile", "quest.yaml", "--depfile"},
            {"test", "quest.test.yaml", "--junit"},
            {"test", "quest.test.yaml", "--lcov"}};
  }

  static Outcome writing_to(std::vector<std::string> command, const std::string& output) {
    command.push_back(output);
    return gsgc(command);
  }

  static void expect_kept(const std::vector<std::string>& command, const std::string& output,
                          const std::string& file) {
    const std::string before = read_text(file);
    const Outcome outcome = writing_to(command, output);
    EXPECT_EQ(outcome.status, 2) << command.back() << ' ' << output;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("'" + output + "'"));
    EXPECT_EQ(read_text(file), before);
    EXPECT_FALSE(fs::exists("quest.gsgb"));
  }

 private:
  Workspace workspace_;
};

TEST_F(OutputRule, KeepsSourcesThatTheRunDoesNotRead) {
  write_text("door.yaml", "system: flow\n");
  write_text("fr.json", R"({"hello": "Bonjour"})");
  write_text("game.hpp", "#pragma once\n");
  write_text("pom.xml", "<?xml version=\"1.0\"?><project/>");
  write_text("Makefile", "quest.gsgb: quest.yaml\n\tgsgc compile quest.yaml\n");
  for (const auto& command : commands_that_take_any_name()) {
    for (const char* file : {"door.yaml", "fr.json", "game.hpp", "pom.xml", "Makefile"}) {
      expect_kept(command, file, file);
    }
  }
  expect_kept({"schema", "flow", "-o"}, "fr.json", "fr.json");
  expect_kept({"import", "lamp.scxml", "-o"}, "door.yaml", "door.yaml");
  write_text("logo.svg", "<svg/>");
  expect_kept({"view", "quest.yaml", "-o"}, "logo.svg", "logo.svg");
}

TEST_F(OutputRule, KeepsASourceUnderAnyOfItsNames) {
  write_text("door.yaml", "system: flow\n");
  fs::create_symlink("door.yaml", "soft.gsgb");
  fs::create_hard_link("door.yaml", "hard.gsgb");
  fs::create_directory_symlink(".", "here");
  for (const auto& command : commands_that_take_any_name()) {
    for (const char* name : {"soft.gsgb", "hard.gsgb", "here/door.yaml", "missing/../door.yaml"}) {
      expect_kept(command, name, "door.yaml");
    }
  }
}

TEST_F(OutputRule, KeepsAnInputThatIsNamedLikeAnOutput) {
  write_text("game.d", "id: game\nextends: flow\n");
  write_text("quest.yaml", "system: game.d\nnodes: {}\n");
  expect_kept({"compile", "quest.yaml", "--depfile"}, "game.d", "game.d");
}

TEST_F(OutputRule, RefusesTwoOutputsInOneFileButNotInOneDevice) {
  EXPECT_EQ(gsgc({"test", ".", "--junit", "out", "--lcov", "./out"}).status, 2);
  EXPECT_EQ(gsgc({"compile", "quest.yaml", "-o", "out", "--header", "out"}).status, 2);
  EXPECT_FALSE(fs::exists("out"));
  EXPECT_EQ(gsgc({"test", ".", "--junit", "/dev/null", "--lcov", "/dev/null"}).status, 0);
}

TEST_F(OutputRule, ReplacesAnEmptyFileAndItsOwnEarlierOutput) {
  const auto expect_repeatable = [](const std::vector<std::string>& command, const char* output) {
    write_text(output, "");
    for (int run = 0; run < 2; ++run) {
      const Outcome outcome = writing_to(command, output);
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      EXPECT_NE(read_text(output), "");
    }
  };
  for (const auto& command : commands_that_take_any_name()) {
    expect_repeatable(command, "out");
  }
  expect_repeatable({"compile", "quest.yaml", "-o", "a $b.bytes", "--depfile"}, "out");
  expect_repeatable({"import", "lamp.scxml", "-o"}, "lamp.yaml");
  expect_repeatable({"view", "quest.yaml", "-o"}, "out.dot");
  expect_repeatable({"schema", "flow", "-o"}, "out.json");
  expect_repeatable({"schema", "--for", "system", "-o"}, "out.json");
  expect_repeatable({"schema", "--for", "scenario", "-o"}, "out.json");
}

TEST_F(OutputRule, ImportsAgainUntilTheYamlIsEdited) {
  const std::vector<std::string> import{"import", "lamp.scxml", "-o"};
  write_text("lamp.yaml", gsgc({"import", "lamp.scxml"}).out);
  EXPECT_EQ(writing_to(import, "lamp.yaml").status, 0);
  write_text("lamp.scxml", "<scxml><state id='Lit'/></scxml>");
  EXPECT_EQ(writing_to(import, "lamp.yaml").status, 0);
  EXPECT_THAT(read_text("lamp.yaml"), HasSubstr("Lit"));
  write_text("lamp.yaml", read_text("lamp.yaml") + "variables: {watts: 40}\n");
  expect_kept(import, "lamp.yaml", "lamp.yaml");
}

}  // namespace
}  // namespace gsg::testing
