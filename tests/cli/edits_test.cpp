// What the commands say and do when a graph is edited or translated under a running instance.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view beep = "[{type: Wait, id: pause, Duration: 1}, beeps += 1]";

std::string around(std::string_view loop, std::string_view body = beep) {
  return fmt::format("{{{}, Body: {}}}", loop, body);
}

/// Writes the two graphs, and reloads from one to the other during the first wait.
Outcome reload(const std::string& before, const std::string& after, int beeps) {
  constexpr std::string_view graph =
      "system: flow\nvariables: {{beeps: 0}}\nnodes:\n  go: {{type: OnStart, Output: {}}}\n";
  write_text("old.yaml", fmt::format(graph, before));
  write_text("new.yaml", fmt::format(graph, after));
  write_text("a.test.yaml",
             fmt::format("graph: old.yaml\nsteps: [tick: 1, reload: new.yaml, advance: 20, "
                         "expect: {{variables: {{beeps: {}}}}}]\n",
                         beeps));
  return gsgc({"test", "a.test.yaml"});
}

TEST(EditedLoop, IsRefusedIfItsCountWouldBeLost) {
  const Workspace workspace;
  const std::vector<std::pair<std::string, std::string>> edits{
      {around("type: For, id: a, To: 3"), around("type: For, id: b, To: 3")},
      {around("type: For, To: 3"), around("type: ForEach, List: list(1)")},
      {std::string(beep), around("type: For, id: a, To: 3")}};
  for (const auto& [before, after] : edits) {
    SCOPED_TRACE(after);
    const Outcome outcome = reload(before, after, 0);
    EXPECT_THAT(outcome.err, HasSubstr("is in a loop that is not in the save"));
    EXPECT_THAT(gsgc({"compat", "old.yaml", "new.yaml"}).out, HasSubstr("is in a loop"));
  }
}

TEST(EditedParallelSteps, AreRefusedOnceForAllTheirCopies) {
  const Workspace workspace;
  constexpr std::string_view graph = R"(
system: flow
events: {{order: {{dish: int, table: int}}}}
nodes:
  order: {{type: OnEvent, Output: cook}}
  cook: {{type: Spawn, Retrigger: parallel, Body: [{{wait: 1}}, {{log: "{{order.{}}}"}}]}}
)";
  write_text("old.yaml", fmt::format(graph, "dish"));
  write_text("new.yaml", fmt::format(graph, "table"));
  const std::string said = gsgc({"compat", "old.yaml", "new.yaml"}).out;
  EXPECT_THAT(said, HasSubstr("refused  cook"));
  EXPECT_EQ(said.find("refused  cook"), said.rfind("refused  cook"));
}

TEST(EditedLoop, GoesOnIfItIsKnownOrDoesNotWaitForTheNode) {
  const Workspace workspace;
  const std::string inner = around("type: For, id: inner, To: 2");
  const std::string racing = fmt::format("{{type: Race, Cases: [{{Output: {}}}]}}", beep);
  EXPECT_EQ(reload(around("type: For, To: 3"), around("type: For, To: 5"), 3).status, 0);
  EXPECT_EQ(reload(around("type: For, To: 3", inner), around("type: For, To: 5", inner), 6).status,
            0);
  EXPECT_EQ(
      reload(around("type: For, To: 3", racing), around("type: For, To: 5", racing), 3).status, 0);
  EXPECT_EQ(
      reload(around("type: ForEach, List: list(1)"), around("type: ForEach, List: list(2)"), 1)
          .status,
      0);

  const std::string named = around("type: For, id: a, To: 3");
  EXPECT_EQ(reload(named, around("type: For, id: a, To: 5"), 3).status, 0);
  EXPECT_EQ(reload(named, around("type: For, id: b, was: a, To: 3"), 3).status, 0);
  EXPECT_EQ(reload(named, std::string(beep), 1).status, 0);

  const std::string done = fmt::format(
      "Body: {{type: If, Condition: false, IfTrue: {{type: Wait, Duration: 9}}}}, Done: {}", beep);
  EXPECT_EQ(
      reload("{type: For, To: 1, " + done + "}", "{type: For, To: 2, " + done + "}", 1).status, 0);
}

void write_greeting() {
  write_text("inn.yaml",
             "system: dialogue\nnodes:\n  go: {type: OnStart, Output: hello}\n"
             "  hello: {type: Text, Text: Welcome}\n");
  write_text("fr.json", R"({"hello.Text": "Bienvenue"})");
  write_text("de.json", R"({"hello.Text": "Willkommen"})");
  write_text("fr.yaml", "strings: fr.json\n");
}

TEST(Translation, OfAScenarioAppliesUnlessTheCommandGivesOne) {
  const Workspace workspace;
  write_greeting();
  EXPECT_THAT(gsgc({"run", "inn.yaml", "--scenario", "fr.yaml"}).out, HasSubstr("Bienvenue"));
  EXPECT_THAT(gsgc({"run", "inn.yaml", "--scenario", "fr.yaml", "--strings", "de.json"}).out,
              HasSubstr("Willkommen"));
}

TEST(Translation, OfBytecodeIsRefused) {
  const Workspace workspace;
  write_greeting();
  ASSERT_EQ(gsgc({"compile", "inn.yaml", "-o", "inn.gsgb"}).status, 0);
  EXPECT_THAT(gsgc({"run", "inn.gsgb", "--strings", "fr.json"}).err, HasSubstr("G285"));
  EXPECT_THAT(gsgc({"run", "inn.gsgb", "--scenario", "fr.yaml"}).err, HasSubstr("G285"));
  EXPECT_THAT(gsgc({"strings", "inn.gsgb"}).err, HasSubstr("'inn.gsgb' is bytecode"));
}

}  // namespace
}  // namespace gsg::testing
