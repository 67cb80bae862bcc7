// The commands, on graphs that run in a world.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// A copy of the graphs in tests/language/worlds.
class Worlds : public ::testing::Test {
 protected:
  Worlds() {
    std::filesystem::copy(in_repository("tests/language/worlds"), ".",
                          std::filesystem::copy_options::recursive);
  }

  static Outcome test(const std::string& scenario) {
    write_text("it.test.yaml", scenario);
    return gsgc({"test", "it.test.yaml"});
  }

  static void edit(const std::string& path, const std::string& before, const std::string& after) {
    std::string text = read_text(path);
    write_text(path, text.replace(text.find(before), before.size(), after));
  }

 private:
  Workspace workspace_;
};

TEST_F(Worlds, PrintWhichInstanceDidWhat) {
  const Outcome outcome = gsgc({"run", "level.yaml", "--set", "kills=4"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, R"(    0  create [2 wolf#1] made by level#1
    0  log    [2 wolf#1] wakes with 5
    0  remove [2 wolf#1] leaves the world
    0  log    [1 level#1] 5 down
    0  state  [1 level#1] running at 0 s
              hp = 10
              shared kills = 5
              instances {level: 1, wolf: 0}
)");
}

TEST_F(Worlds, RefuseGraphsThatDisagree) {
  write_text("other.yaml", "system: {extends: flow, shared: {kills: 0.5}}\nnodes: {}\n");
  const Outcome outcome = test("graph: level.yaml\nsteps: [create: other.yaml]\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("error G281"));
  EXPECT_THAT(outcome.err, HasSubstr("one type in 'level' and another in 'other'"));
}

TEST_F(Worlds, TranslateOneGraphAtATime) {
  const std::string system =
      "system: {extends: flow, nodes: {Say: {kind: action, inputs: {Text: text}}}}\n";
  write_text("inn.yaml", system + R"(creates: {Guest: guest.yaml}
nodes:
  begin: {type: OnStart, Output: [{type: Say, id: hi, Text: Hello}, {type: Guest}]}
)");
  write_text("guest.yaml", system + R"(nodes:
  begin: {type: OnStart, Output: {type: Say, Text: Ale}}
)");
  write_text("fr.json", gsgc({"strings", "inn.yaml"}).out);
  edit("fr.json", "Hello", "Bonjour");
  const Outcome outcome = gsgc({"run", "inn.yaml", "--strings", "fr.json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Bonjour"));
  EXPECT_THAT(outcome.err, HasSubstr("guest.yaml: warning G283"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("inn.yaml")));
}

}  // namespace
}  // namespace gsg::testing
