// Compiling and checking whole folders, and the graphs that one creates.

#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

class Folders : public ::testing::Test {
 protected:
  Folders() {
    write_text("game/camp.system.yaml", "extends: flow\ninclude: nodes.yaml\n");
    write_text("game/nodes.yaml", "nodes: {Howl: {kind: action}}\n");
    write_text("game/levels/one.yaml",
               "system: ../camp.system.yaml\ncreates: {Wolf: ../foes/wolf.yaml}\n"
               "nodes: {begin: {type: OnStart, Output: {type: Wolf}}}\n");
    write_text(
        "game/foes/wolf.yaml",
        "system: ../camp.system.yaml\nuses: {Cry: cry.yaml}\ncreates: {Pup: young/pup.yaml}\n"
        "nodes: {begin: {type: OnStart, Output: [{type: Pup}, {type: Cry}]}}\n");
    write_text("game/foes/cry.yaml",
               "system: flow\nnodes: {begin: {type: OnStart, Output: {type: Howl}}}\n");
    write_text("game/foes/young/pup.yaml", "extends: ../wolf.yaml\n");
    write_text("game/fr.json", "{\"greeting\": \"Salut\"}");
    write_text("game/tsconfig.json", "// Not ours.\n{,}");
    write_text("game/.cache/old.yaml", "system: nonesuch\n");
  }

  static std::vector<std::string> bytecode_in(const std::string& folder) {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() == ".gsgb") {
        found.push_back(entry.path().lexically_relative(folder).generic_string());
      }
    }
    return found;
  }

 private:
  Workspace workspace_;
};

TEST_F(Folders, KeepTheirStructure) {
  for (const char* folder : {"game", "game/", "./game/."}) {
    std::filesystem::remove_all("out");
    const Outcome outcome = gsgc({"compile", folder, "-o", "out", "--created"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(bytecode_in("out"),
                UnorderedElementsAre("levels/one.gsgb", "foes/wolf.gsgb", "foes/young/pup.gsgb"));
  }
  EXPECT_EQ(gsgc({"compile", "game"}).status, 0);
  EXPECT_EQ(read_text("game/levels/one.gsgb"), read_text("out/levels/one.gsgb"));
  EXPECT_EQ(gsgc({"check", "game"}).status, 0);
}

TEST_F(Folders, HaveEveryMistakeReported) {
  write_text("game/typo.yaml", "sytem: flow\nnodes: {begin: {type: OnStart}}\n");
  write_text("game/torn.yaml", "system: [flow\n");
  write_text("game/foes/young/pup.yaml", "system: flow\nnodes: {begin: {type: Howl}}\n");
  for (const char* command : {"compile", "check"}) {
    const Outcome outcome = gsgc({command, "game"});
    EXPECT_EQ(outcome.status, 1);
    for (const char* file : {"game/typo.yaml:", "game/torn.yaml:", "game/foes/young/pup.yaml:"}) {
      EXPECT_THAT(outcome.err, HasSubstr(file)) << command;
    }
    EXPECT_THAT(outcome.err, Not(HasSubstr("cry.yaml")));
  }
}

TEST_F(Folders, WithoutGraphsAreAnError) {
  write_text("empty/notes.txt", "");
  EXPECT_THAT(gsgc({"compile", "empty"}).err, HasSubstr("this folder holds no graph"));
  EXPECT_EQ(gsgc({"check", "empty"}).status, 1);
  EXPECT_EQ(gsgc({"compile", "game", "-o", "all.gsgb"}).status, 2);
}

TEST_F(Folders, GetWhatAGraphCreatesAndNothingIsWrittenOutsideThem) {
  EXPECT_EQ(gsgc({"compile", "game/levels/one.yaml", "-o", "out/one.gsgb", "--created", "--depfile",
                  "one.d"})
                .status,
            0);
  EXPECT_THAT(bytecode_in("."),
              UnorderedElementsAre("out/one.gsgb", "out/wolf.gsgb", "out/young/pup.gsgb"));
  const std::string rules = read_text("one.d");
  EXPECT_THAT(rules.substr(0, rules.find("\n\n")), HasSubstr("pup.yaml"));
  EXPECT_THAT(rules, Not(HasSubstr("wolf.gsgb")));
}

TEST_F(Folders, GetNothingIfACreatedGraphHasAnError) {
  write_text("game/foes/young/pup.yaml", "system: flow\nnodes: {begin: {type: Howl}}\n");
  EXPECT_EQ(gsgc({"compile", "game/levels/one.yaml", "-o", "out/", "--created"}).status, 1);
  EXPECT_THAT(bytecode_in("."), ::testing::IsEmpty());
}

}  // namespace
}  // namespace gsg::testing
