#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* spinning = R"(
system: flow
variables: {turns: 0}
nodes:
  start: {type: OnStart, Output: {type: While, Condition: true, Body: turns += 1}}
)";

void expect_same_run(std::vector<std::string> command) {
  const Outcome interpreted = gsgc(command);
  command.emplace_back("--native");
  const Outcome native = gsgc(command);
  EXPECT_NE(interpreted.out, "") << interpreted.err;
  EXPECT_EQ(native.out, interpreted.out);
  EXPECT_EQ(native.err, interpreted.err);
}

TEST(NativeCommands, SpendTheBudgetAsTheInterpreterDoes) {
  const Workspace workspace;
  write_text("spin.yaml", spinning);
  expect_same_run({"run", "spin.yaml", "--budget", "777", "--json"});
}

// Its loop, its waits and its calls all reach across several functions of native code.
TEST(NativeCommands, RunALongGraph) {
  const Workspace workspace;
  std::string graph = R"(
system: flow
variables: {n: 1, x: 0.5, seen: [0, 0, 0]}
nodes:
  start:
    type: OnStart
    Output:
      type: For
      From: 0
      To: 3
      Body:
)";
  for (int step = 0; step < 150; ++step) {
    graph += fmt::format("        - n = (n * 31 + {}) % 1009\n", step);
    graph += "        - {if: n % 3 == 0, then: x = x * 0.5 + n, else: 'seen[n % 3] += 1'}\n";
    graph += step % 40 == 0 ? "        - wait: 0.02\n        - log: '{n} {x} {seen}'\n" : "";
  }
  write_text("long.yaml", graph);
  expect_same_run({"run", "long.yaml", "--ticks", "40"});
}

// Most of it is passed over, by tests that are in different functions of native code.
TEST(NativeCommands, EvaluateOnlyWhatChangedInALargeDataflowGraph) {
  const Workspace workspace;
  std::string variables;
  std::string outputs;
  std::string steps;
  for (int chain = 0; chain < 40; ++chain) {
    std::string formula = fmt::format("in{}", chain);
    for (int link = 0; link < 40; ++link) {
      formula = fmt::format("abs({} - {})", formula, link);
    }
    variables += fmt::format("  in{}: 0.0\n", chain);
    outputs += fmt::format("  out{}: {}\n", chain, formula);
    steps += fmt::format("  - set: {{in{}: {}}}\n  - tick: 1\n", chain * 17 % 40, 1000 + chain);
  }
  write_text("wide.yaml", "system: dataflow\nvariables:\n" + variables + "outputs:\n" + outputs);
  write_text("changes.yaml", "steps:\n" + steps);
  expect_same_run({"run", "wide.yaml", "--scenario", "changes.yaml"});
}

TEST(NativeCommands, TestAWorld) {
  const Outcome outcome =
      gsgc({"test", in_repository("tests/language/worlds").string(), "--native"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(NativeCommands, SayWhenThereIsNoCompiler) {
  const Workspace workspace;
  write_text("idle.yaml", "system: flow\nnodes: {start: {type: OnStart, Output: {log: hi}}}\n");
  const char* chosen = std::getenv("CXX");
  const std::string before = chosen != nullptr ? chosen : "";
  setenv("CXX", "no-such-compiler", 1);
  const Outcome outcome = gsgc({"run", "idle.yaml", "--native"});
  setenv("CXX", before.c_str(), 1);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("G297: can't run 'no-such-compiler'"));
}

TEST(NativeCommands, NameTheCodeAfterTheGraphOrElseAfterTheFile) {
  const Workspace workspace;
  write_text("graphs/big spin.yaml", spinning);
  write_text("graphs/top.yaml", spinning);
  ASSERT_EQ(gsgc({"compile", "graphs/big spin.yaml", "--native", "all.cpp"}).status, 0);
  EXPECT_THAT(read_text("all.cpp"), HasSubstr("const gsg_native big_spin_native ="));
  ASSERT_EQ(gsgc({"compile", "graphs", "--native", "all.cpp"}).status, 0);
  EXPECT_THAT(read_text("all.cpp"), HasSubstr("const gsg_native all_native ="));
}

TEST(NativeCommands, NeverReplaceTheGamesOwnSource) {
  const Workspace workspace;
  write_text("spin.yaml", spinning);
  write_text("spin.cpp", "int main() {}\n");
  EXPECT_EQ(gsgc({"compile", "spin.yaml", "--native", "spin.cpp"}).status, 2);
  EXPECT_EQ(read_text("spin.cpp"), "int main() {}\n");
  EXPECT_FALSE(std::filesystem::exists("spin.gsgb"));
}

}  // namespace
}  // namespace gsg::testing
