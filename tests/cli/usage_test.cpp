#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;
using Arguments = std::vector<std::string>;

TEST(Usage, MistakesExitWithTwoAndNameTheCause) {
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{}, "Usage"},
      {{"complie"}, "did you mean 'compile'?"},
      {{"compile"}, "FILE"},
      {{"compile", "a.yaml", "--fast"}, "--fast"},
      {{"compile", "a.yaml", "-j", "0"}, "from 1"},
      {{"compile", "a.yaml", "b.yaml", "-o", "both.gsgb"}, "folder"},
      {{"run", "a.yaml", "b.yaml"}, "b.yaml"},
      {{"run", "a.yaml", "--seed", "-1"}, "--seed"},
      {{"run", "a.yaml", "--ticks", "1.5"}, "--ticks"},
      {{"run", "a.yaml", "--budget", "4294967296"}, "--budget"},
      {{"run", "a.yaml", "--dt", "nan"}, "--dt"},
      {{"run", "a.yaml", "--dt", "1/0"}, "--dt"},
      {{"run", "a.yaml", "--dt", "0"}, "--dt"},
      {{"run", "a.yaml", "--set", "hp"}, "NAME=VALUE"},
      {{"view", "a.yaml", "-o", "a.png"}, ".svg"},
      {{"view", "a.yaml", "-o", "a.svg", "--ticks", "1"}, ".html"},
      {{"schema"}, "SYSTEM"},
      {{"schema", "--for", "level"}, "scenario"},
      {{"nodes", "flo", "wait"}, "no system 'flo'"},
  };
  for (const auto& [arguments, cause] : mistakes) {
    const Outcome outcome = gsgc(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(Usage, AMissingFileExitsWithOne) {
  for (const char* command : {"compile", "check", "run", "test", "disasm", "nodes", "strings"}) {
    const Outcome outcome = gsgc({command, "nonesuch.yaml"});
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("G290"), HasSubstr("nonesuch.yaml")));
  }
}

TEST(Usage, EveryCommandsHelpShowsAnExample) {
  const std::string help = gsgc({"--help"}).out;
  const std::vector<std::string> lines = lines_of(help.substr(help.find("Commands:\n")));
  ASSERT_GT(lines.size(), 8);
  for (std::size_t index = 1; !lines.at(index).empty(); ++index) {
    const std::string command = lines[index].substr(2, lines[index].find(' ', 2) - 2);
    const Outcome outcome = gsgc({command, "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("Example:\n  gsgc " + command + ' '));
  }
}

TEST(Nodes, ListsOnlyWhatTheSystemCanUse) {
  EXPECT_THAT(gsgc({"nodes", "flow"}).out, HasSubstr("  Wait(Duration"));
  EXPECT_THAT(gsgc({"nodes", "dataflow"}).out, ::testing::Not(HasSubstr("  Wait(")));
  EXPECT_THAT(gsgc({"nodes", "SmoothStep"}).out, ::testing::StartsWith("smooth_step("));
  EXPECT_EQ(gsgc({"nodes", "flow", "zebra"}).status, 1);
}

TEST(Nodes, DescribesASystemsOwnNodes) {
  const Workspace workspace;
  write_text("game.yaml",
             "id: game\nextends: flow\nnodes:\n"
             "  Shout: {kind: action, inputs: {Volume: {type: float, default: 0.5, max: 1}}}\n");
  EXPECT_THAT(gsgc({"nodes", "game.yaml", "shout"}).out,
              ::testing::AllOf(HasSubstr("Shout (action node of game)"),
                               HasSubstr("Volume: float = 0.5"), HasSubstr("At most 1.")));
}

}  // namespace
}  // namespace gsg::testing
